from random import Random
from types import SimpleNamespace

import pytest

from bot.ai.strong import Expert, Hard, opinion, rank, warm_up
from bot.ai.strong.network import SCORE_AT
from bot.engine import Round
from tests.ai.positions import any_round, decisions, to_pass, to_play, turns

HAND = "2C 5C 9C 3D 8D KD 4S QS AS 2H 7H JH AH"


def choice(player, view):
    return player.choose_pass(view) if view.is_passing else (player.choose_card(view),)


@pytest.mark.parametrize("player", [Hard(), Expert(seed=1, effort=0.2)])
@pytest.mark.parametrize("seed", range(8))
def test_a_whole_round_is_played_legally_under_any_rules(player, seed):
    state = any_round(seed)
    for seat in state.to_pass:
        state = state.pass_cards(seat, player.choose_pass(state.view(seat)))
    while state.turn is not None:
        state = state.play(player.choose_card(state.view(state.turn)))
    assert state.is_over


def rearranged(state, seat, rng):
    """The same history with two cards swapped that `seat` has never seen, or None if illegal."""
    view = state.view(seat)
    one, other = rng.sample([card for card in view.unseen if card not in view.passed], 2)

    def swap(cards):
        return [{one: other, other: one}.get(card, card) for card in cards]

    twin = Round.from_hands(state.rules, map(swap, state.dealt), state.number, state.totals)
    try:
        for passer, cards in enumerate(state.passes):
            twin = twin.pass_cards(passer, swap(cards)) if cards else twin
        for play in view.plays:
            twin = twin.play(play.card)
    except ValueError:
        return None
    moved = any(twin.hand(s) != state.hand(s) for s in range(state.rules.players))
    return twin if moved else None


def test_rearranging_the_hidden_cards_never_changes_a_choice():
    compared = 0
    for seed in range(5):
        for state, seat in list(turns(seed))[:-12:2]:
            if twin := rearranged(state, seat, Random(state.cards_played)):
                real, other = state.view(seat), twin.view(seat)
                for player in Hard(seed), Expert(seed):
                    assert choice(player, real) == choice(player, other)
                assert rank(real, seed=seed, deals=4) == rank(other, seed=seed, deals=4)
                compared += 1
    assert compared > 30


def test_a_choice_does_not_depend_on_what_was_asked_before():
    views, player = list(decisions(1)), Expert(seed=3, effort=0.3)
    forwards = [choice(player, view) for view in views]
    assert [choice(Expert(seed=3, effort=0.3), view) for view in views[::-1]] == forwards[::-1]


def test_hard_chooses_the_same_before_and_after_warming_up(monkeypatch):
    warm_up()
    views = [view for seed in range(4) for view in decisions(seed)]
    warm = [choice(Hard(), view) for view in views]
    monkeypatch.setattr(opinion, "is_warm", lambda: False)
    assert [choice(Hard(), view) for view in views] == warm


def test_hard_leaves_a_near_tie_to_the_plain_network(monkeypatch):
    def nearly_level(state, cards, weights, position, rows):
        rows[:, SCORE_AT] = [-1e-4 * place for place in range(len(rows))]

    warm_up()
    real = Hard().choose_pass(to_pass(HAND))
    monkeypatch.setattr(opinion, "compiled", lambda: SimpleNamespace(score_cards=nearly_level))
    assert Hard().choose_pass(to_pass(HAND)) == real


def test_expert_is_hard_without_effort_and_thinks_for_itself_with_it():
    views = list(decisions(2))
    hard = [choice(Hard(), view) for view in views]
    assert [choice(Expert(effort=0), view) for view in views] == hard
    assert [choice(Expert(), view) for view in views] != hard


@pytest.mark.parametrize("player", [Hard(), Expert()])
def test_a_seat_with_nothing_to_choose_is_refused(player):
    with pytest.raises(ValueError, match="not on turn"):
        player.choose_card(to_pass(HAND))
    with pytest.raises(ValueError, match="no pass to make"):
        player.choose_pass(to_play(HAND.replace("2C", "3C"), "2C"))


@pytest.mark.parametrize("effort", [-0.1, 1.5, float("nan")])
def test_effort_is_from_0_to_1(effort):
    with pytest.raises(ValueError, match="effort must be from 0 to 1"):
        Expert(effort=effort)

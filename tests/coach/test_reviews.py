from random import Random

import pytest

from bot.ai import Estimate, computer
from bot.ai.arena import play_round
from bot.ai.sparring import RandomPlayer
from bot.coach import Review, review, reviews
from bot.engine import Card, Round, Rules, parse_cards
from tests.ai.positions import any_round

NORMAL = computer("normal")
HANDS = (
    "2C 5C 9C 3D 7D 2S 3S 4S QS 2H 3H 4H 9H",
    "3C 6C TC 4D 8D JD 5S 6S KS 5H 6H TH JH",
    "4C 7C JC 5D 9D QD 7S 8S 9S 7H 8H QH KH",
    "8C QC KC AC 2D 6D TD KD AD TS JS AS AH",
)


def finish(cards, hands=HANDS):
    """A hold round that starts with these cards."""
    state = Round.from_hands(Rules(), map(parse_cards, hands), number=4)
    for card in parse_cards(cards):
        state = state.play(card)
    return play_round(state, [NORMAL] * 4)


def careless(seed):
    state = any_round(seed)
    return play_round(state, [RandomPlayer(seed), *[NORMAL] * (state.rules.players - 1)])


def test_taking_a_trick_with_the_queen_is_named_with_the_better_card():
    (mistake,) = review(finish("2C TC JC AC JS QS"), 0, chosen={2}).mistakes
    assert (mistake.trick, mistake.played) == (2, parse_cards("QS"))
    assert mistake.better[0] in parse_cards("2S 3S 4S")
    assert mistake.loss > 2


def test_a_decision_is_judged_on_what_the_seat_knew_and_not_on_how_it_turned_out():
    ace_behind = (HANDS[0], HANDS[1].replace("KS", "AS"), HANDS[2], HANDS[3].replace("AS", "KS"))
    lucky = review(finish("2C TC JC AC JS QS AS", ace_behind), 0, chosen={2})
    assert lucky.mistakes
    assert lucky == review(finish("2C TC JC AC JS QS 5S"), 0, chosen={2})


def test_the_right_card_and_its_equals_are_no_mistake():
    assert review(finish("2C TC JC AC AS QS"), 0, chosen={2}) == Review((), 0)
    assert review(finish("2C TC JC AC JS 2S"), 0, chosen={2}) == Review((), 0)


@pytest.mark.parametrize("seed", range(5))
def test_a_review_names_the_costliest_of_the_seat_s_own_choices(seed):
    state = careless(seed)
    whole = review(state, 0)
    singles = [m for n in range(len(state.tricks) + 1) for m in review(state, 0, {n}).mistakes]
    assert list(whole.mistakes) == sorted(singles, key=lambda mistake: -mistake.loss)[:3]
    assert whole.loss == pytest.approx(sum(mistake.loss for mistake in singles))
    for trick, played, better, _ in singles:
        own = dict(state.tricks[trick - 1].plays)[0]
        assert played == ((own,) if trick else state.passes[0])
        assert len(better) == len(played)
        assert better != played


def test_passing_away_the_queen_s_guards_is_a_mistake_at_trick_0():
    state = Round.from_hands(Rules(), map(parse_cards, HANDS)).pass_cards(
        0, parse_cards("2S 3S 4S")
    )
    (mistake,) = review(play_round(state, [NORMAL] * 4), 0, chosen={0}).mistakes
    assert (mistake.trick, mistake.played) == (0, parse_cards("2S 3S 4S"))


def test_noise_between_equal_choices_is_almost_never_called_a_mistake(monkeypatch):
    def noise(view, *, seed, deals, include=(), among=()):
        rng, error = Random(f"{seed} {view.hand} {view.plays}"), 1.0
        choices = among or [(card,) for card in view.legal_cards]
        drawn = sorted((rng.gauss(0, error / 2**0.5), cards) for cards in choices)
        return tuple(Estimate(cards, x, x - drawn[0][0], error) for x, cards in drawn)

    monkeypatch.setattr(reviews, "rank", noise)
    blamed = sum(len(review(careless(seed), 0, range(1, 18)).mistakes) for seed in range(100))
    assert blamed <= 3


def test_only_a_finished_round_and_a_real_seat_are_reviewed():
    state = Round.from_hands(Rules(), map(parse_cards, HANDS), number=4)
    with pytest.raises(ValueError, match="until it is over"):
        review(state.play(Card.parse("2C")), 0)
    with pytest.raises(ValueError, match="no seat 4"):
        review(finish("2C"), 4)

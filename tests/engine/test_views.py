from dataclasses import fields, is_dataclass
from random import Random

import pytest

from bot.engine import PASS_SIZE, Card, Round, Rules, Suit, deal, format_cards
from tests.engine.positions import after, dealt, suit


def cards_in(value):
    """Every card that can be reached from a value."""
    if isinstance(value, Card):
        return {value}
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if isinstance(value, tuple):
        return set().union(*map(cards_in, value))
    assert value is None or isinstance(value, int | str), f"a view holds {value!r}"
    return set()


def positions(rules, rng):
    state = Round.from_hands(rules, deal(rules, rng))
    yield state
    for seat in state.to_pass:
        yield (state := state.pass_cards(seat, rng.sample(state.hand(seat), PASS_SIZE)))
    while not state.is_over:
        yield (state := state.play(rng.choice(state.legal_cards())))


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_view_holds_the_cards_played_and_the_seats_own_and_no_others(players):
    for state in positions(Rules(players=players), Random(players)):
        played = {card for trick in (*state.tricks, state.trick) for card in trick.cards}
        assert cards_in(state.public_view()) == played
        for seat in range(players):
            own = {*state.dealt[seat], *state.hand(seat)}
            assert cards_in(state.view(seat)) == played | own


def test_moving_hidden_cards_between_other_seats_changes_no_view():
    one = after(dealt(suit("C"), suit("D"), suit("S"), suit("H")), "2C")
    other = after(dealt(suit("C"), suit("H"), suit("D"), suit("S")), "2C")
    assert (one.view(0), one.public_view()) == (other.view(0), other.public_view())


def test_a_logged_round_shows_no_hand():
    assert "Card" not in repr(dealt())


def test_only_the_seat_on_turn_has_legal_cards():
    assert [len(dealt().view(seat).legal_cards) for seat in range(4)] == [1, 0, 0, 0]


def test_a_view_tells_what_was_taken_who_is_void_and_what_is_unseen():
    view = after(dealt(), "2C 2D QS 2H 3C").view(1)
    assert (format_cards(view.taken(0)), view.points) == ("QS 2H", (14, 0, 0, 0))
    assert (view.voids(0), view.voids(1)) == ((), (Suit.CLUBS,))
    assert len(view.unseen) == 52 - 5 - 12


@pytest.mark.parametrize(("rules", "settled"), [(Rules(), True), (Rules(sun=True), False)])
def test_a_round_is_settled_once_no_scoring_card_is_left_and_no_sun_is_possible(rules, settled):
    first, second = (
        "2H 3H 4H 5H 6H 7H 8H 2D 3D 4D 5D 6D 7D",
        "9H TH JH QH KH AH QS 8D 9D TD JD QD KD",
    )
    state = dealt(suit("C"), first, second, rules=rules)
    state = after(state, "2C 2H 9H 2S 3C 3H TH 3S 4C 4H JH 4S 5C 5H QH 5S 6C 6H KH 6S 7C 7H AH 7S")
    assert not after(state, "8C 8H QS").public_view().is_settled
    assert after(state, "8C 8H QS 8S").public_view().is_settled is settled

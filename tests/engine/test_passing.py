import pytest

from bot.engine import IllegalMove, Round, format_cards, parse_cards
from tests.engine.positions import CLASSIC, dealt, hands, legal

PASSES = ("2C 3C 4C", "2D 3D 4D", "2S 3S 4S", "2H 3H 4H")


def passed(*seats, number=1):
    """Each seat holds one suit, and these seats pass their three lowest."""
    state = Round.from_hands(CLASSIC, hands(), number)
    for seat in seats:
        state = state.pass_cards(seat, parse_cards(PASSES[seat]))
    return state


@pytest.mark.parametrize(("number", "receiver"), [(1, 1), (2, 3), (3, 2), (5, 1)])
def test_the_two_of_clubs_goes_left_right_and_across_and_its_receiver_leads(number, receiver):
    state = passed(0, 1, 2, 3, number=number)
    assert (state.turn, legal(state)) == (receiver, "2C")
    assert format_cards(state.view(receiver).received) == "2C 3C 4C"
    assert (state.view(0).passes_to, state.view(receiver).receives_from) == (receiver, 0)


def test_seats_pass_in_any_order():
    assert passed(3, 1, 0, 2) == passed(0, 1, 2, 3)


def test_passed_cards_leave_at_once_and_arrive_only_when_all_have_passed():
    state = passed(0, 1, 2)
    assert format_cards(state.hand(1)) == "5D 6D 7D 8D 9D TD JD QD KD AD"
    assert (state.is_passing, state.turn, state.legal_cards()) == (True, None, ())
    assert state.view(1).received == ()


@pytest.mark.parametrize(
    ("state", "seat", "cards", "reason"),
    [
        (passed(), 0, "2C 3C", "exactly three"),
        (passed(), 0, "2C 3C 4C 5C", "exactly three"),
        (passed(), 0, "2C 2C 3C", "three different"),
        (passed(), 0, "2C 3C QS", "in your hand"),
        (passed(), 4, "2C 3C 4C", "no seat 4"),
        (passed(), -1, "2H 3H 4H", "no seat -1"),
        (passed(), 0.0, "2C 3C 4C", "no seat 0.0"),
        (passed(0), 0, "5C 6C 7C", "already passed"),
        (dealt(), 0, "2C 3C 4C", "no pass to make"),
    ],
)
def test_a_bad_pass_is_refused_with_the_reason(state, seat, cards, reason):
    with pytest.raises(IllegalMove, match=reason):
        state.pass_cards(seat, parse_cards(cards))


def test_passing_text_instead_of_cards_says_so():
    with pytest.raises(IllegalMove, match="'2C' is not a Card"):
        passed().pass_cards(0, ["2C", "3C", "4C"])

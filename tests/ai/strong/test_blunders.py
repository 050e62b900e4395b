"""Plays that a person would laugh at. Each is vetoed outright, and so no level makes it."""

import pytest

from bot.ai.strong.bits import unpack
from bot.ai.strong.reading import read
from bot.ai.strong.vetoes import sensible
from bot.engine import Rules, format_cards
from tests.ai.strong.tables import played, position

# Seat 2 has every point so far and leads. Only 2H 5H 9H JH QH are still out.
NEAR_MOON = (
    "2C 3C 4C 5C",
    "6C AC 7C 8C",
    "AS 2S 3S QS",
    "AD 2D 3D 4D",
    "KD 5D 6D 3H",
    "AH 4H 6H 7H",
    "KH 8H TH 4S",
)


def allowed(view):
    cards = format_cards(unpack(sensible(read(view))))
    assert played(view) <= {str(card) for card in view.legal_cards if str(card) in cards}
    return cards


def test_the_queen_is_ducked_when_a_duck_is_free():
    view = position("5C 2D 3D 4D 8D 3S KS AS 2H 3H 4H 7H", "2C 3C 4C AC", "9S QS 2S")
    assert allowed(view) == "3S"


def test_a_discarded_queen_is_ducked_too():
    view = position("5C 6C 2D KD 3S 4S 5S 2H 3H 4H 7H 8H", "2C 3C 4C AC", "9D QS")
    assert allowed(view) == "2D"


def test_a_seat_does_not_win_the_trick_with_its_own_queen():
    view = position("5C 2D 3D 4D 8D 3S QS KS 2H 3H 4H 7H", "2C 3C 4C AC", "9S TS 2S")
    assert allowed(view) == "3S KS"


@pytest.mark.parametrize("cover", ["KS", "AS"])
def test_the_queen_goes_under_a_higher_spade(cover):
    view = position("5C 2D 3D 4D 8D 3S 5S QS 2H 3H 4H 7H", "2C 3C 4C AC", f"9S {cover}")
    assert allowed(view) == "QS"


def test_a_hand_fit_for_the_moon_may_take_the_queen():
    view = position("KC QD KD AD 3S KS AS TH JH QH KH AH", "2C 3C 4C AC", "9S QS 2S")
    assert allowed(view) == "3S AS"


def test_the_queen_may_be_kept_from_a_seat_that_is_shooting():
    view = position("5C 2D 3D 4D 8D 3S 5S QS 3H 4H 7H", "2C 3C 4C AC", "AH 2H 5H 6H", "AS 2S")
    assert allowed(view) == "3S 5S QS"


def test_a_heart_is_overtaken_to_stop_a_moon():
    view = position("9C 7D 5S 6S 2H QH", *NEAR_MOON, "JH")
    assert allowed(view) == "QH"


def test_a_heart_is_thrown_on_another_seats_trick_to_stop_a_moon():
    view = position("9C TC 5S 9S 5H", *NEAR_MOON, "QD 7D 8D QH", "9D JD")
    assert allowed(view) == "5H"


def test_the_one_heart_that_stops_a_moon_is_kept():
    view = position("9C 5S 6S 9S QH", *NEAR_MOON, "QD 7D 8D 2H", "JD")
    assert "QH" not in allowed(view)


QUEEN_TO_SHED = "5C 6C 7C 9C 3S 5S QS 2H 3H 4H 7H", "2C 3C 4C AC", "2D 3D AD 9H", "KD 4D 5D"


def test_the_queen_is_not_given_to_a_seat_that_it_puts_out_while_another_is_lowest():
    assert "QS" not in allowed(position(*QUEEN_TO_SHED, totals=(60, 90, 20, 50)))


def test_the_lowest_seat_ends_the_game():
    assert played(position(*QUEEN_TO_SHED, totals=(20, 90, 60, 50))) == {"QS"}


def test_a_total_that_would_be_halved_does_not_end_the_game():
    rules = Rules(exact_target_halves=True)
    assert "QS" in allowed(position(*QUEEN_TO_SHED, totals=(60, 86, 20, 50), rules=rules))


def test_keeping_the_game_alive_outranks_shedding_the_queen():
    tricks = "2C 3C 4C AC", "2D 3D AD 9H", "2S AS 4S"
    view = position("5C 6C 7C 9C 3S 5S QS 2H 3H 4H 7H", *tricks, totals=(60, 50, 90, 20))
    assert allowed(view) == "5S"


def test_a_seat_does_not_put_itself_out_when_it_can_duck():
    tricks = "2C 3C 4C AC", "2D 3D AD 9H", "9D 4D 8H"
    view = position("5C 6C 7C 9C 5D KD 3S 2H 3H 4H 7H", *tricks, totals=(99, 50, 60, 20))
    assert allowed(view) == "5D"

import pytest

from bot.ai import computer
from bot.engine import Rules, format_cards
from tests.ai.positions import to_pass, to_play

OMNIBUS = Rules.preset("omnibus")
BLACK_MARIA = Rules.preset("black_maria")
OPENING = "2C 3C 4C AC"
# Seat 3 takes the queen of spades and three hearts, and nobody else has a point.
MOON_BEGUN = (OPENING, "AS QS 2S 3S", "KC 5C 6C 2H", "QC 7C 8C 3H", "JC 9C TC 4H")


def passes(hand, **rules):
    return format_cards(computer("normal").choose_pass(to_pass(hand, **rules)))


def plays(hand, *tricks, **rules):
    return str(computer("normal").choose_card(to_play(hand, *tricks, **rules)))


def test_passes_unprotected_high_spades():
    assert passes("QS KS AS 2S 3C 6C 9C 4D 7D TD 2H 5H 8H") == "QS KS AS"


def test_keeps_a_queen_that_is_well_protected():
    assert "QS" not in passes("QS 2S 4S 6S 8S TS 3C 9C KC 4D KD 2H QH")


def test_passes_high_hearts():
    assert passes("2S 5S 8S 2C 4C 6C 3D 5D 7D 4H QH KH AH") == "QH KH AH"


def test_keeps_low_spades_even_when_passing_them_would_make_a_void():
    assert "S" not in passes("9S TS JS 2C 3C 5C 8C 3D 4D 7D 9D 2H 3H")


def test_passes_a_short_suit_to_make_a_void():
    assert passes("2S 5S 8S 2C 4C 6C TC 6D 7D 9D 2H 3H 7H") == "6D 7D 9D"


def test_hunts_the_queen_with_low_spades():
    assert plays("4S 8S JS 5C 6C 2D 5D 9D KD 3H 7H JH", OPENING).endswith("S")


@pytest.mark.parametrize("high", ["QS", "KS", "AS"])
def test_leaves_spades_alone_while_holding_a_high_one(high):
    assert not plays(f"4S 8S {high} 5C 6C 2D 5D 9D KD 3H 7H JH", OPENING).endswith("S")


def test_plays_the_highest_card_that_still_loses():
    assert plays("3D 7D 9D KD 2S 5S 8S 5C 6C 3H 7H JH", OPENING, "TD 2H") == "9D"


def test_sheds_a_high_card_when_last_to_a_clean_trick():
    assert plays("3D 7D AD 2S 5S 8S 5C 6C 3H 7H JH QH", OPENING, "TD 2D 4D") == "AD"


def test_sheds_a_high_card_on_a_first_trick_that_cannot_hold_points():
    hand = "3C 8C KC 3D 7D AD 2S 5S 8S 3H 7H JH QH"
    assert plays(hand, "2C 9C", rules=Rules.preset("standard")) == "KC"


def test_sheds_the_ace_of_spades_only_once_the_queen_cannot_fall_on_it():
    hand = "3S AS 5C 6C 2D 5D 9D KD 3H 7H JH QH"
    assert plays(hand, OPENING, "5S") == "3S"
    assert plays(hand, OPENING, "5S 6S 7S") == "AS"


@pytest.mark.parametrize("high", ["KS", "AS"])
def test_drops_the_queen_under_a_higher_spade(high):
    assert plays("3S JS QS 5C 6C 2D 5D 9D KD 3H 7H JH", OPENING, f"5S {high}") == "QS"


def test_does_not_win_a_trick_with_its_own_queen():
    assert plays("JS QS 5C 6C 7C 2D 5D 9D KD 3H 7H JH", OPENING, "5S 6S 7S") == "JS"


def test_discards_the_queen_first_and_then_a_bare_ace_of_spades():
    assert plays("3S QS AS 5C 6C 7C 8C 9C 3H 7H JH AH", OPENING, "5D") == "QS"
    assert plays("3S AS 5C 6C 7C 8C 9C TC 3H 7H JH AH", OPENING, "5D") == "AS"


def test_counts_which_of_its_cards_have_become_winners():
    hand = "8C 9D 2H 3H 4H 5H 6H 7H 8H 9H"
    clubs_gone = ("2C AC KC QC", "JC TC 9C 3C", "2S 3S 4S 5S")
    diamonds_gone = ("2C 3C 4C 5C", "AD KD QD JD", "2D 3D 4D TD")
    assert plays(hand, *clubs_gone) == "9D"
    assert plays(hand, *diamonds_gone) == "8C"


def test_remembers_that_a_seat_to_come_is_out_of_the_suit():
    hand = "3D KD 2S 5S 8S 5C 6C 3H 7H JH QH"
    assert plays(hand, OPENING, "AD 2D 4D 5D", "6D 7D") == "KD"
    assert plays(hand, OPENING, "AD 2D 4D 9S", "6D 7D") == "3D"


def test_takes_a_heart_to_stop_a_moon():
    assert plays("5H AH 2D 3D 4D 5D 4S 5S", *MOON_BEGUN, "KH") == "AH"


def test_ducks_the_same_trick_once_two_seats_have_points():
    split = ("2C AC 4C 3C", "2S 3S QS 6S", "KC 5C 6C 2H", "7C QC 8C 3H", "JC 9C TC 4H")
    assert plays("5H AH 2D 3D 4D 5D 4S 5S", *split, "KH") == "5H"


def test_suspects_a_moon_as_soon_as_the_only_taker_leads_high():
    hand, one_heart = "5H AH 2D 3D 4D 5D 6D 7D 4S 5S 6S", (OPENING, "9C 5C 6C 2H")
    assert plays(hand, *one_heart, "KH") == "AH"
    assert plays(hand, *one_heart, "7H") == "5H"


def test_keeps_its_top_heart_while_a_moon_threatens():
    assert plays("5H AH 4S 5S 6S 7S 8S 9S", *MOON_BEGUN, "AD") != "AH"


def test_gives_a_heart_to_somebody_other_than_the_shooter():
    assert plays("5H AH 4S 5S 6S 7S 8S KS", *MOON_BEGUN, "2D AD") == "5H"


def test_passes_low_cards_from_a_dominant_hand():
    assert passes("AH KH QH JH TH AS KS QS AC KC 2D 3D 4C") == "4C 2D 3D"


def test_takes_the_points_with_a_dominant_hand():
    assert plays("AH KH QH JH TH AS KS QS AD KD QD 3D", OPENING, "TD 2H") == "QD"


def test_keeps_the_jack_of_diamonds_and_its_catchers_only_when_it_pays():
    hand = "2S 5S 8S 2C 4C 9C TC JD KD AD 2H 3H 9H"
    assert passes(hand) == "JD KD AD"
    assert "D" not in passes(hand, rules=OMNIBUS)


def test_wins_a_trick_that_holds_the_jack_when_it_pays():
    position = "3D KD 2S 5S 8S 5C 6C 7C 3H 7H JH QH", OPENING, "JD 2H"
    assert plays(*position) == "3D"
    assert plays(*position, rules=OMNIBUS) == "KD"


def test_cashes_the_jack_when_last_and_never_throws_it_away():
    hand = "3D JD AD 2S 5S 8S 9S TS 3H 7H JH QH"
    assert plays(hand, OPENING, "5D 6D 7D", rules=OMNIBUS) == "JD"
    assert plays(hand, OPENING, "5C", rules=OMNIBUS) not in ("JD", "AD")


def test_does_not_shed_the_king_of_spades_onto_itself_in_black_maria():
    position = "3S KS 5C 6C 2D 5D 9D KD 3H 7H JH QH", OPENING, "5S 6S 7S"
    assert plays(*position) == "KS"
    assert plays(*position, rules=BLACK_MARIA) == "3S"

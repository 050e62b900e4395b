import copy
import pickle

import pytest

from bot.engine import DECK, QUEEN_OF_SPADES, Card, Suit, format_cards, parse_cards


def test_every_card_round_trips_through_its_notation():
    assert len(set(DECK)) == 52
    assert parse_cards(format_cards(DECK)) == DECK


@pytest.mark.parametrize(
    ("typed", "card"),
    [("qs", "QS"), ("10D", "TD"), ("td", "TD"), ("Q♠", "QS"), ("10♥\ufe0f", "TH"), (" 2c ", "2C")],
)
def test_parsing_takes_what_people_type(typed, card):
    assert str(Card.parse(typed)) == card


@pytest.mark.parametrize("typed", ["", "Q", "S", "SQ", "1S", "11H", "QX", "Q S", "QSS", None, 12])
def test_anything_else_is_named_as_not_a_card(typed):
    with pytest.raises(ValueError, match=f"{typed!r} is not a card"):
        Card.parse(typed)


@pytest.mark.parametrize(("rank", "suit"), [(1, 0), (15, 0), (2, 4), (2, -1), ("Q", 2), (2.0, 0)])
def test_no_card_has_a_rank_or_suit_outside_the_deck(rank, suit):
    with pytest.raises(ValueError, match="no card has rank"):
        Card(rank, suit)


def test_cards_sort_by_suit_and_then_ace_high():
    assert format_cards(sorted(parse_cards("2H AS KS TD 9D AC"))) == "AC 9D TD KS AS 2H"
    assert Card.parse("AS") >= Card.parse("KS")


def test_a_card_has_a_name_and_a_printed_rank():
    assert [card.name for card in parse_cards("QS 7C")] == ["queen of spades", "7 of clubs"]
    assert [card.rank_label for card in parse_cards("TD QS")] == ["10", "Q"]


def test_copies_of_a_card_are_that_card():
    assert Card(12, Suit.SPADES) is QUEEN_OF_SPADES
    assert copy.deepcopy(QUEEN_OF_SPADES) is QUEEN_OF_SPADES
    assert pickle.loads(pickle.dumps(QUEEN_OF_SPADES)) is QUEEN_OF_SPADES


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError):
        QUEEN_OF_SPADES.rank = 2
    with pytest.raises(AttributeError):
        del QUEEN_OF_SPADES.rank

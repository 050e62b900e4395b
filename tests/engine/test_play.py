import pytest

from bot.engine import Card, IllegalMove, Round, Rules, format_cards, parse_cards
from tests.engine.positions import CLASSIC, after, dealt, hands, legal, played_out, suit

STANDARD, OMNIBUS = Rules.preset("standard"), Rules.preset("omnibus")
NO_CLUBS = "2D 3D 4D 5D 6D 7D 8D 9D JD QS KS AS 4H"
TWELVE_HEARTS_AND_THE_QUEEN = "QS 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH"
ELEVEN_HEARTS = "4H 5H 6H 7H 8H 9H TH JH QH KH AH"


def on_first_trick(hand, rules):
    return legal(after(dealt(suit("C"), hand, rules=rules), "2C"))


def after_the_queen_falls(rules):
    """Seat 0 took the first trick, with Q♠ on it, and leads from diamonds and a heart."""
    leader = "AC 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD 2H"
    return after(dealt(leader, "2C", "KC", suit("S"), rules=rules), "2C KC QS AC")


def leading_from(hand):
    """Seat 0 takes a first trick of four clubs and is left with `hand`."""
    return after(dealt(f"AC {hand}", "2C", "3C", "4C"), "2C 3C 4C AC")


def test_the_holder_of_the_two_of_clubs_leads_it():
    state = dealt(suit("D"), suit("S"), suit("C"))
    assert (state.turn, legal(state)) == (2, "2C")


def test_after_a_hold_round_opens_the_two_of_clubs_is_never_asked_for_again():
    state = Round.from_hands(CLASSIC, hands(suit("C")), number=4)
    assert not state.is_passing
    assert legal(after(state, "2C 2D 2S 2H")) == suit("C").removeprefix("2C ")


def test_suit_must_be_followed():
    assert legal(after(dealt("2C " + suit("D")[3:], "5C KC QS 4H " + suit("S")[:26]), "2C")) == (
        "5C KC"
    )


def test_the_highest_card_of_the_suit_led_wins_and_leads():
    state = after(dealt("2C", suit("S"), "KC", "9C"), "2C AS KC 9C")
    assert (state.tricks[0].winner, state.turn) == (2, 2)


def test_in_classic_anything_may_be_thrown_on_the_first_trick():
    assert on_first_trick(NO_CLUBS, CLASSIC) == NO_CLUBS


def test_in_standard_no_heart_or_queen_may_be_thrown_on_the_first_trick():
    assert on_first_trick(NO_CLUBS, STANDARD) == "2D 3D 4D 5D 6D 7D 8D 9D JD KS AS"


def test_in_standard_a_hand_of_nothing_but_points_may_throw_any():
    assert on_first_trick(TWELVE_HEARTS_AND_THE_QUEEN, STANDARD) == TWELVE_HEARTS_AND_THE_QUEEN


def test_in_omnibus_the_jack_of_diamonds_may_be_thrown_on_the_first_trick():
    assert "JD" in on_first_trick(NO_CLUBS, OMNIBUS)


def test_in_black_maria_the_top_spades_stay_off_the_first_trick_too():
    assert on_first_trick(NO_CLUBS, Rules.preset("black_maria")) == "2D 3D 4D 5D 6D 7D 8D 9D JD"


def test_with_only_hearts_and_the_queen_the_queen_must_be_led():
    assert legal(leading_from(f"QS {ELEVEN_HEARTS}")) == "QS"


def test_with_only_hearts_any_may_be_led():
    assert legal(leading_from(f"3H {ELEVEN_HEARTS}")) == f"3H {ELEVEN_HEARTS}"


def test_the_queen_does_not_break_hearts():
    assert "2H" not in legal(after_the_queen_falls(CLASSIC))


def test_the_queen_breaks_hearts_as_a_house_rule():
    assert "2H" in legal(after_the_queen_falls(Rules(queen_breaks_hearts=True)))


def test_a_discarded_heart_breaks_hearts():
    state = after(dealt("AC 2H", "2C", "3C", TWELVE_HEARTS_AND_THE_QUEEN), "2C 3C 3H AC")
    assert "2H" in legal(state)


@pytest.mark.parametrize(
    ("state", "card", "reason"),
    [
        (dealt(suit("C")), "3C", "must open with the 2 of clubs"),
        (dealt(suit("C")), "AH", "not in your hand"),
        (after(dealt("2C", "AC AH"), "2C"), "AH", "must follow clubs"),
        (after(dealt(suit("C"), NO_CLUBS, rules=STANDARD), "2C"), "QS", "No penalty card"),
        (after_the_queen_falls(CLASSIC), "2H", "Hearts are not broken"),
        (Round.from_hands(CLASSIC, hands()), "2C", "The pass is not over"),
        (played_out(dealt()), "2C", "The round is over"),
    ],
)
def test_an_illegal_card_is_refused_with_the_reason(state, card, reason):
    with pytest.raises(IllegalMove, match=reason):
        state.play(Card.parse(card))


@pytest.mark.parametrize("card", ["2C", None, 0])
def test_playing_something_that_is_not_a_card_says_so(card):
    with pytest.raises(IllegalMove, match="is not a Card"):
        dealt().play(card)


def test_a_move_leaves_the_earlier_round_as_it_was():
    state = dealt(suit("C"))
    state.play(Card.parse("2C"))
    assert (state.turn, format_cards(state.hand(0))) == (0, suit("C"))


def test_nobody_is_on_turn_after_the_end():
    state = played_out(dealt())
    assert (state.is_over, state.turn, state.legal_cards()) == (True, None, ())


def test_a_round_in_play_has_points_so_far_but_no_outcome():
    state = after(dealt(totals=(1, 2, 3, 4)), "2C 2D QS 2H")
    assert (state.scores(), state.totals_after()) == ((14, 0, 0, 0), (15, 2, 3, 4))
    assert state.winners() == ()
    with pytest.raises(ValueError, match="not over"):
        state.outcome()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"hands": hands()[:3]}, "4 hands of 13 cards"),
        ({"hands": [hand[1:] for hand in hands()]}, "4 hands of 13 cards"),
        ({"hands": [parse_cards(suit(letter)) for letter in "CDSS"]}, "lacks 2H 3H"),
        ({"hands": [suit(letter).split() for letter in "CDSH"]}, "'2C' is not a Card"),
        ({"number": 0}, "counts from 1"),
        ({"number": "1"}, "counts from 1"),
        ({"totals": (0, 0)}, "4 players need as many totals"),
        ({"totals": (0, 0, 0, "7")}, "whole numbers"),
    ],
)
def test_a_bad_deal_is_refused_with_the_reason(arguments, reason):
    with pytest.raises(ValueError, match=reason):
        Round.from_hands(CLASSIC, **{"hands": hands(), **arguments})


@pytest.mark.parametrize("seat", [-1, 4, None, 1.0])
def test_a_seat_that_is_not_at_the_table_has_no_hand(seat):
    with pytest.raises(ValueError, match="no seat"):
        dealt().view(seat)

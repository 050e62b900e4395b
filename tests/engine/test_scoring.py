import pytest

from bot.engine import Rules
from tests.engine.positions import dealt, played_out, scored, suit

HEARTS = suit("H")
MOON = f"{HEARTS} QS"
OMNIBUS, BLACK_MARIA = Rules.preset("omnibus"), Rules.preset("black_maria")


def test_a_heart_is_one_point_and_the_queen_thirteen():
    assert scored("QS JD KS", "2H", HEARTS[3:]).scores == (13, 1, 12, 0)


def test_a_moon_does_not_need_the_jack_which_counts_for_whoever_took_it():
    assert scored(MOON, "JD", rules=OMNIBUS).scores == (0, 16, 26, 26)


def test_a_moon_with_the_jack_is_found_from_cards_and_not_from_a_sum():
    assert scored(f"{MOON} JD", rules=OMNIBUS).scores == (-10, 26, 26, 26)


def test_a_subtracted_moon_with_the_jack():
    rules = Rules.preset("omnibus", moon="subtract")
    assert scored(f"{MOON} JD", rules=rules).totals == (-36, 0, 0, 0)


def test_taking_every_trick_is_a_sun_only_under_that_rule():
    assert played_out(dealt(suit("C"), rules=Rules(sun=True))).scores() == (0, 52, 52, 52)
    assert played_out(dealt(suit("C"))).scores() == (0, 26, 26, 26)


def test_a_moon_that_misses_a_trick_is_not_a_sun():
    assert scored(MOON, rules=Rules(sun=True)).scores == (0, 26, 26, 26)


def test_in_black_maria_a_moon_needs_the_top_spades():
    assert scored(MOON, "AS KS", rules=BLACK_MARIA).scores == (26, 17, 0, 0)
    assert scored(f"{MOON} AS KS", rules=BLACK_MARIA).scores == (0, 43, 43, 43)


@pytest.mark.parametrize(
    ("rules", "before", "totals", "winners"),
    [
        (Rules(), (90, 80, 50, 60), (90, 106, 76, 86), (2,)),
        (Rules(moon="best"), (90, 80, 50, 60), (64, 80, 50, 60), ()),
        (Rules(moon="best", ties="play_on"), (90, 80, 50, 50), (64, 80, 50, 50), ()),
        (Rules(moon="best"), (70, 10, 10, 10), (70, 36, 36, 36), ()),
        (Rules(moon="best"), (76, 80, 50, 60), (76, 106, 76, 86), (0, 2)),
        (Rules(moon="best", exact_target_halves=True), (90, 74, 9, 9), (90, 50, 35, 35), ()),
    ],
)
def test_seat_0_shoots_the_moon(rules, before, totals, winners):
    state = played_out(dealt(suit("C"), rules=rules, totals=before))
    assert (state.totals_after(), state.winners()) == (totals, winners)


def ending(before, **rules):
    """Seats 0 and 3 take 13 points each."""
    outcome = scored("QS", "", "", HEARTS, rules=Rules(**rules), totals=before)
    return outcome.totals, outcome.winners


def test_the_game_goes_on_below_the_target():
    assert ending((86, 40, 41, 67)) == ((99, 40, 41, 80), ())


def test_players_tied_for_lowest_all_win():
    assert ending((87, 40, 40, 67)) == ((100, 40, 40, 80), (1, 2))


def test_under_play_on_a_tie_means_another_round():
    assert ending((87, 40, 40, 67), ties="play_on") == ((100, 40, 40, 80), ())


def test_the_end_is_checked_afresh_after_a_tie():
    rules = Rules(ties="play_on", jack_of_diamonds=True)
    outcome = scored("JD", "QS", "", HEARTS, rules=rules, totals=(104, 40, 40, 80))
    assert (outcome.totals, outcome.winners) == ((94, 53, 40, 93), ())


def test_landing_exactly_on_the_target_halves_the_total():
    assert ending((87, 60, 70, 69), exact_target_halves=True) == ((50, 60, 70, 82), ())
    assert ending((88, 60, 70, 69), exact_target_halves=True) == ((101, 60, 70, 82), (1,))


def test_half_of_an_odd_target_is_rounded_down():
    assert ending((12, 0, 0, 0), exact_target_halves=True, target=25) == ((12, 0, 0, 13), ())

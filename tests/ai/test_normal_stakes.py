"""The end of a game. Totals are by seat, and seat 0 opened the round."""

from dataclasses import replace
from itertools import product

import pytest

from bot.ai import computer
from bot.ai.normal import stakes
from bot.engine import Play, Rules, Trick, parse_cards
from bot.engine.scoring import points_taken, score_round
from tests.ai.positions import to_pass, to_play

# Seat 0 is on turn, and seat 3 is winning a trick with the queen in it.
QUEEN_PLAYED = "KS 7S 3S QH 6H 4H JD 8D 5D TC 7C 6C", "2C AC 4C 9C", "5S 9S QS"
# Seat 0 is on turn with the queen and no diamond, and seat 3 is winning.
QUEEN_HELD = "QS 7S 3S QH 6H 4H 2H KC JC TC 7C 6C", "2C AC 4C 9C", "5D 9D KD"


def plays(position, totals, **rules):
    view = replace(to_play(*position, rules=Rules(**rules)), totals=totals)
    return str(computer("normal").choose_card(view))


def test_takes_the_queen_when_ducking_would_end_a_game_that_it_is_losing():
    assert plays(QUEEN_PLAYED, (30, 15, 50, 92)) == "KS"
    assert plays(QUEEN_PLAYED, (30, 15, 20, 42), target=50) == "KS"


def test_ducks_the_queen_when_that_ends_a_game_that_it_is_winning():
    assert plays(QUEEN_PLAYED, (15, 30, 50, 92)) == "7S"


def test_ducks_the_queen_when_the_game_goes_on_or_ends_either_way():
    assert plays(QUEEN_PLAYED, (30, 15, 50, 80)) == "7S"
    assert plays(QUEEN_PLAYED, (90, 15, 50, 92)) == "7S"


def test_ducks_the_queen_when_the_hearts_to_come_may_well_make_it_the_winner():
    assert plays(QUEEN_PLAYED, (16, 15, 50, 92)) == "7S"


def test_knows_that_landing_on_the_target_may_halve_a_total_instead():
    assert plays(QUEEN_PLAYED, (30, 15, 50, 87)) == "KS"
    assert plays(QUEEN_PLAYED, (30, 15, 50, 87), exact_target_halves=True) == "7S"


def test_throws_the_queen_on_a_seat_near_the_target_only_while_it_is_winning():
    assert plays(QUEEN_HELD, (15, 30, 50, 92)) == "QS"
    assert plays(QUEEN_HELD, (30, 15, 50, 92)) != "QS"


def test_throws_the_heart_that_wins_the_game_before_a_dangerous_spade():
    position = "AS 7S 3S 6H 4H 3H 2H KC JC TC 7C 6C", "2C AC 4C 9C", "5D 9D KD"
    assert plays(position, (15, 30, 50, 60)) == "AS"
    assert plays(position, (15, 30, 50, 99)).endswith("H")


def test_saves_the_game_at_a_table_of_five():
    position = "KS 7S QH 6H 4H JD 8D 5D TC", "3C AC 4C 9C 5C", "5S 9S 2S QS"
    assert plays(position, (30, 15, 50, 40, 92), players=5) == "KS"
    assert plays(position, (15, 30, 50, 40, 92), players=5) == "7S"


def test_takes_the_last_hearts_when_ducking_them_would_lose_the_game():
    position = (
        "3H KH",
        "2C 3C 4C AC  AS QS 2S 3S  KC 5C 6C 7C  8C 9C TC JC  QC 2D 3D 4D  2H 4H 5H AH",
        "KS 4S 5S 6S  AD 5D 6D 7D  KD 8D 9D TD  QD 7S 8S JD  QH 6H 7H 8H",
        "JH 9H TH",
    )
    assert plays(position, (30, 88, 15, 50)) == "KH"
    assert plays(position, (15, 88, 30, 50)) == "3H"


def test_gives_up_a_moon_that_would_end_the_game_with_another_seat_lowest():
    position = "AH KH QH JH TH AS KS QS AD KD QD 3D", "2C 3C 4C AC", "TD 2H"
    assert plays(position, (80, 60, 50, 50)) == "QD"
    assert plays(position, (80, 60, 10, 50)) == "3D"
    assert plays(position, (80, 60, 10, 50), moon="best") == "QD"


@pytest.mark.parametrize("moon", Rules.choices("moon"))
def test_scores_a_moon_and_judges_the_game_as_the_engine_does(moon):
    tables = (0, 0, 0, 0), (50, 80, 10, 30), (20, 74, 30, 60), (36, 90, 10, 40), (10, 48, 60, 5)
    for totals, sun, halves, ties, jack_to in product(
        tables, (False, True), (False, True), Rules.choices("ties"), (0, 2)
    ):
        rules = Rules(
            moon=moon, sun=sun, exact_target_halves=halves, ties=ties, jack_of_diamonds=True
        )
        penalties = [Play(0, card) for card in rules.deck if rules.is_penalty(card)]
        jack = Play(jack_to, *parse_cards("JD"))
        tricks = Trick(tuple(penalties), penalties[0]), Trick((jack,), jack)
        outcome = score_round(rules, tricks, totals)
        view = replace(to_pass("2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC", rules), totals=totals)
        scored = stakes.scores(view, stakes.Finish(points_taken(rules, tricks), 0, outcome.sun))
        expected = stakes.WON if 0 in outcome.winners else stakes.LOST
        assert tuple(scored) == outcome.scores
        assert stakes.verdict(view, scored) == (expected if outcome.winners else stakes.OPEN)

from math import inf
from multiprocessing import active_children

import pytest

from bot.ai.arena import ArenaError, Figure, Match, Tally, play_match, summarise
from bot.engine import Rules


def result(*players, jobs=1, **options):
    return summarise(list(play_match(Match(*players, **options), jobs)))


@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_player_against_itself_has_no_margin_because_the_luck_cancels(players, solo):
    margin = result("easy", "easy", rules=Rules(players=players), count=12, solo=solo).margin
    assert margin == pytest.approx((0, 0), abs=1e-9)


def test_swapping_the_players_negates_the_margin():
    margin = result("normal", "random", count=20).margin
    assert margin.value > 0
    assert result("random", "normal", count=20).margin == (-margin.value, margin.within)


def test_the_margin_is_the_gap_in_points_and_every_game_has_its_winners():
    games = result("normal", "easy", rules=Rules(target=30), count=4, games=True, solo=True)
    assert games.contests == 4 < games.rounds
    assert games.margin.value == pytest.approx(games.b.points - games.a.points)
    assert games.a.win_rate.value + games.b.win_rate.value == pytest.approx(1)


def test_the_seed_sets_the_result_and_the_number_of_processes_does_not():
    margin = result("easy", "random", count=40).margin
    assert result("easy", "random", count=40, jobs=2).margin == margin
    assert result("easy", "random", count=40, seed=1).margin != margin


def test_moons_are_counted_for_the_side_that_shot_them():
    match = result("shooter", "easy", count=60, solo=True)
    assert match.a.moon_rate.value > 0.1 > match.b.moon_rate.value


def test_an_interval_is_about_two_standard_errors():
    assert Figure.mean([1, 3, 1, 3]) == pytest.approx((2, 1.96 / 3**0.5))
    assert Figure.mean([5]) == (5, inf)
    assert f"{Figure(1.234, 0.5):+.1f}" == "+1.2 ± 0.5"


def test_cpu_is_shared_out_over_a_side_s_own_moves():
    quick, slow = (Tally(2, 1, 2, 4, 26, 0, 50, seconds) for seconds in (0.05, 5))
    match = summarise([(quick, slow)])
    assert (match.a.seconds_per_move, match.b.seconds_per_move) == (0.001, 0.1)


STRAYS = """
import os
import time

from bot.ai import computer


def stuck(seed):
    player = computer("easy", seed)

    class Stuck:
        choose_card = staticmethod(player.choose_card)

        def choose_pass(self, view):
            if view.number > 1:
                time.sleep(60)
                open(__file__ + ".woke", "w").close()
            return player.choose_pass(view)

    return Stuck()


def crashing(seed):
    os._exit(1)
"""


@pytest.fixture
def strays(tmp_path, monkeypatch):
    (tmp_path / "strays.py").write_text(STRAYS)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def test_a_match_that_is_stopped_does_not_wait_for_a_stuck_player(strays):
    others = set(active_children())
    playing = play_match(Match("strays:stuck", "easy", count=4), jobs=2)
    next(playing)
    playing.close()
    assert not list(strays.glob("*.woke"))
    assert set(active_children()) <= others


def test_a_player_that_takes_its_process_down_is_named(strays):
    with pytest.raises(ArenaError, match="strays:crashing against easy died"):
        result("strays:crashing", "easy", count=4, jobs=2)

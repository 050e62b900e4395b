import subprocess
import sys

import pytest

from bot.ai import LEVELS, computer
from bot.ai.sparring import RandomPlayer, Shooter
from bot.engine import format_cards
from tests.ai.positions import decisions, to_pass, to_play

SIMPLE = {
    "easy": lambda seed: computer("easy", seed),
    "normal": lambda seed: computer("normal", seed),
    "random": RandomPlayer,
    "shooter": Shooter,
}


def choice(player, view):
    return player.choose_pass(view) if view.is_passing else player.choose_card(view)


@pytest.mark.parametrize("name", SIMPLE)
def test_every_choice_is_legal_under_any_rules(name):
    for seed in range(120):
        for view in decisions(seed):
            chosen = choice(SIMPLE[name](seed), view)
            if view.is_passing:
                assert len(chosen) == len(set(chosen) & set(view.hand)) == 3
            else:
                assert chosen in view.legal_cards


@pytest.mark.parametrize("level", LEVELS)
def test_a_choice_does_not_depend_on_what_the_player_was_asked_before(level):
    veteran = computer(level, 7)
    for view in decisions(3):
        assert choice(veteran, view) == choice(computer(level, 7), view)


@pytest.mark.parametrize("name", SIMPLE)
def test_a_seat_with_nothing_to_decide_is_told_so(name):
    with pytest.raises(ValueError, match="not on turn"):
        SIMPLE[name](0).choose_card(next(view for view in decisions(3) if view.is_passing))
    with pytest.raises(ValueError, match="no pass to make"):
        SIMPLE[name](0).choose_pass(next(view for view in decisions(3) if not view.is_passing))


def test_an_unknown_level_or_effort_is_refused():
    with pytest.raises(ValueError, match="unknown level 'genius': choose from easy, normal"):
        computer("genius")
    with pytest.raises(ValueError, match="effort must be from 0 to 1"):
        computer("easy", effort=2)


def test_the_simple_levels_load_no_numerical_library():
    script = "import sys, bot.ai; bot.ai.computer('normal'); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_easy_passes_its_highest_cards_and_dumps_the_queen():
    easy = computer("easy")
    passed = easy.choose_pass(to_pass("QS AH AD 2S 3C 6C 9C 4D 7D 8D 2H 5H 8H"))
    assert format_cards(passed) == "AD QS AH"
    view = to_play("3S QS AS 5C 6C 7C 8C 9C 3H 7H JH AH", "2C 3C 4C AC", "5D")
    assert str(easy.choose_card(view)) == "QS"


def test_easy_varies_with_its_seed():
    view = to_play("3D 7D 9D KD 2S 5S 8S 5C 6C 3H 7H JH", "2C 3C 4C AC", "TD")
    assert {str(computer("easy", seed).choose_card(view)) for seed in range(20)} == {"3D", "9D"}

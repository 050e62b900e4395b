import sys

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.arena import arena

OUTSIDERS = """
class Lowest:
    def __init__(self, seed):
        pass

    def choose_pass(self, view):
        return view.hand[-3:]

    def choose_card(self, view):
        return view.legal_cards[0]

class Revoker(Lowest):
    def choose_card(self, view):
        return view.hand[-1]

class Broken(Lowest):
    def choose_card(self, view):
        return 1 / 0

class Interrupted(Lowest):
    def choose_pass(self, view):
        if view.number == 3:
            raise KeyboardInterrupt
        return view.hand[-3:]
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "outsiders.py").write_text(OUTSIDERS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    app = typer.Typer()
    app.command()(arena)
    return lambda line: CliRunner().invoke(app, ["--jobs", "1", *line.split()])


def test_prints_the_margin_wins_moons_and_cpu(run):
    result = run("normal random --rounds 20")
    assert result.exit_code == 0
    for text in ("20 rounds", "Margin for normal: +", "±", "Rounds won", "Moons", " ms"):
        assert text in result.stdout


def test_plays_whole_games_under_house_rules(run):
    line = "easy shooter --games 3 --solo --players 3 --rule target=25 --rule sun=true"
    result = run(f"{line} --preset omnibus --rule three_player_lead=2c")
    assert "3 games" in result.stdout
    assert "Games won" in result.stdout


def test_an_outside_player_in_the_current_folder_plugs_in(run):
    assert (
        "outsiders:Lowest against easy: 4 rounds" in run("outsiders:Lowest easy --rounds 4").stdout
    )


def test_ctrl_c_reports_what_was_played(run):
    result = run("outsiders:Interrupted easy")
    assert result.exit_code == 130
    assert "4 rounds" in result.stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("genius easy", "unknown player 'genius'"),
        ("easy nowhere:player", "No module named 'nowhere'"),
        ("easy outsiders:Missing", "no attribute 'Missing'"),
        ("easy math:pi", "not a factory"),
        ("easy math:sqrt", "math:sqrt(seed="),
        ("easy outsiders:Revoker", "outsiders:Revoker chose"),
        ("easy outsiders:Broken", "outsiders:Broken failed to choose: ZeroDivisionError"),
        ("easy easy --preset wild", "unknown preset 'wild'"),
        ("easy easy --players 7", "players must be"),
        ("easy easy --rule moon=cheese", "moon must be"),
        ("easy easy --rule trumps=yes", "is not FIELD=VALUE"),
        ("easy easy --rounds 2 --games 2", "not both"),
    ],
)
def test_a_fault_is_one_line_that_names_its_cause(run, line, cause):
    result = run(line)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1

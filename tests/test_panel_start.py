import runpy
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_panels_file_compiles_and_then_runs_the_bot(monkeypatch):
    steps = []
    monkeypatch.setattr("sys.argv", ["app.py"])
    monkeypatch.setattr("bot.cli.logs.configure_logging", lambda _: None)
    monkeypatch.setattr("bot.ai.can_search", lambda: steps.append("compile"))
    monkeypatch.setattr("bot.cli.main.main", steps.append)
    runpy.run_path(str(ROOT / "app.py"), run_name="__main__")
    assert steps == ["compile", ["run"]]

import pytest

from bot.text import extract

SOURCE = """
TITLE = mark("House " "rules")
reader.say("Waiting for {name}", name=escape(say("You")))
f"### {reader.say_as('button', 'Pass')}"
reader.say_n("{n} game", "{n} games", played)
reader.say(TITLE)
print("Not marked")
"""


def test_marked_literals_are_gathered_wherever_they_stand(tmp_path):
    (tmp_path / "view.py").write_text(SOURCE)
    assert [(m.context, m.id) for m in extract.gather(tmp_path) if m.id] == [
        (None, "House rules"),
        (None, "Waiting for {name}"),
        (None, "You"),
        ("button", "Pass"),
        (None, ("{n} game", "{n} games")),
    ]


def test_the_check_fails_when_a_text_changes_and_not_when_it_moves(tmp_path, monkeypatch):
    gather, view = extract.gather, tmp_path / "view.py"
    monkeypatch.setattr(extract, "gather", lambda: gather(tmp_path))
    monkeypatch.setattr(extract, "TEMPLATE", tmp_path / "messages.pot")

    def run(source, *arguments):
        view.write_text(source)
        monkeypatch.setattr("sys.argv", ["extract", *arguments])
        extract.main()

    run(SOURCE)
    run("\n\n" + SOURCE, "--check")
    with pytest.raises(SystemExit, match="out of date"):
        run(SOURCE.replace("You", "Me"), "--check")

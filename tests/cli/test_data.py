"""`backup` and `copy-db`, with real games in the database."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage import migrate
from tests.storage.saved_games import ANN, hosting, play, restore, summary


@pytest.fixture
def saved(sqlite_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    return asyncio.run(restore(sqlite_url, migrate.revisions()[-1]))


async def plays_on(url):
    """Finish the round that the database holds, and say how it stood when it was opened."""
    async with hosting(url) as (tables, club):
        (snapshot,) = await tables.of_person(ANN.id)
        assert (await club.wins(ANN.id)).played == 1
        later = await play(tables, snapshot, lambda table: len(table.sheet) == 2)
        assert len(later.table.sheet) == 2
        return summary(snapshot)


def test_a_backup_taken_in_mid_game_has_the_last_move_and_plays_on(hearts_bot, sqlite_url, saved):
    async def back_up_while_hosting():
        async with hosting(sqlite_url) as (tables, _):
            (snapshot,) = await tables.of_person(ANN.id)
            start = snapshot.table.position
            snapshot = await play(tables, snapshot, lambda table: table.position != start)
            assert hearts_bot("backup", "backups/monday.db").status == 0
            return summary(snapshot)

    latest = asyncio.run(back_up_while_hosting())
    assert [path.name for path in Path("backups").iterdir()] == ["monday.db"]
    assert asyncio.run(plays_on("backups/monday.db")) == latest != saved


def test_a_backup_leaves_out_a_change_that_is_not_committed(hearts_bot, saved, tmp_path):
    with closing(sqlite3.connect(tmp_path / "hearts.db")) as writer:
        writer.execute("PRAGMA journal_mode=WAL")
        writer.execute("DELETE FROM moves")
        assert hearts_bot("backup", "copy.db").status == 0
    assert asyncio.run(plays_on("copy.db")) == saved


def test_a_backup_never_replaces_a_file(hearts_bot, saved):
    Path("monday.db").write_text("precious")
    assert "already exists" in hearts_bot("backup", "monday.db").complaint
    assert Path("monday.db").read_text() == "precious"


@pytest.mark.parametrize(
    ("url", "words"),
    [("typo.db", "no database at"), ("notes.txt", "not a database"), ("postgres:///a", "pg_dump")],
)
def test_a_backup_that_cannot_be_made_leaves_nothing(hearts_bot, monkeypatch, url, words):
    Path("notes.txt").write_text("Buy a deck of cards")
    monkeypatch.setenv("DATABASE_URL", url)
    assert words in hearts_bot("backup", "copy.db").complaint
    assert [path.name for path in Path().iterdir()] == ["notes.txt"]


def test_a_copied_database_plays_on_and_is_not_copied_over(hearts_bot, saved):
    outcome = hearts_bot("copy-db", "new.db")
    assert "Copied and verified" in outcome.out
    assert "100%" in outcome.err
    assert "not empty" in hearts_bot("copy-db", "new.db").complaint
    assert asyncio.run(plays_on("new.db")) == saved


def test_games_move_to_postgres_and_back(hearts_bot, saved, postgres_url, monkeypatch):
    assert hearts_bot("copy-db", postgres_url).status == 0
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    assert hearts_bot("copy-db", "back.db").status == 0
    assert asyncio.run(plays_on(postgres_url)) == asyncio.run(plays_on("back.db")) == saved


@pytest.mark.parametrize("command", ["backup copy.db", "copy-db copy.db", "doctor --offline"])
def test_a_path_that_cannot_be_examined_is_named(hearts_bot, monkeypatch, command):
    monkeypatch.setattr("bot.ai.warm_up", lambda: None)
    monkeypatch.setenv("DATABASE_URL", "x" * 300)
    outcome = hearts_bot(*command.split())
    assert outcome.status == 1
    assert "Cannot look for" in outcome.out + outcome.err

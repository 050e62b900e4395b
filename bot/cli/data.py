"""`hearts-bot backup` and `hearts-bot copy-db`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.config import load_settings
from bot.storage.backup import back_up
from bot.storage.errors import StorageError
from bot.storage.urls import describe, normalise_url, sqlite_path


def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Save a consistent copy of the SQLite database. Games can go on meanwhile."""
    source = sqlite_path(load_settings().database_url)
    if source is None:
        raise StorageError("This command is for SQLite. Back up PostgreSQL with pg_dump.")
    file = file.expanduser()
    back_up(source, file)
    typer.echo(f"Backed up {source} to {file} ({file.stat().st_size:,} bytes).")


def copy_db(
    url: Annotated[str, typer.Argument(help="An empty database: a path or postgres://...")],
) -> None:
    """Copy everything into an empty database and verify it. Stop the bot first."""
    from rich.console import Console
    from rich.progress import Progress, TaskID

    from bot.storage.copy import copy_database

    source = load_settings().database_url
    bars = Progress(console=Console(stderr=True))
    stages: dict[str, TaskID] = {}

    def show(stage: str, done: int, total: int) -> None:
        if stage not in stages:
            bars.start()
            stages[stage] = bars.add_task(stage, total=total)
        bars.update(stages[stage], completed=done)

    try:
        rows = asyncio.run(copy_database(source, url, show))
    finally:
        if stages:
            bars.stop()
    typer.echo(f"Copied and verified {rows:,} rows in {describe(normalise_url(url))}.")
    typer.echo("Set DATABASE_URL to it and start the bot. The old database keeps its rows.")

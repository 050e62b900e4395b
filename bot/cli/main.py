"""The command line's entry point."""

import sys
from collections.abc import Sequence
from importlib import metadata
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli.arena import arena
from bot.cli.data import backup, copy_db
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.failures import Outage, no_token_advice
from bot.cli.run import run
from bot.cli.setup import setup
from bot.config import SettingsError, load_settings
from bot.storage.errors import StorageError

BAD_SETTINGS = 78
"""EX_CONFIG of sysexits.h. It tells a supervisor that restarting will not help."""

# Typer's own tracebacks can print local variables, and the token is one.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (run, setup, demo, doctor, backup, copy_db, arena):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _bare(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Hearts for Discord. With no command: run if there is a token, or else open the demo."""
    if version:
        typer.echo(f"hearts-bot {metadata.version('hearts-bot')}")
        raise typer.Exit
    if context.invoked_subcommand is not None:
        return
    if load_settings().discord_token is not None:
        run()
    elif find_spec("simcord") is not None:
        typer.echo(no_token_advice())
        typer.echo("Meanwhile, here is the demo, which needs no Discord account.\n")
        demo()
    else:
        raise SettingsError(
            f'{no_token_advice()} To try the bot without one: pip install ".[demo]"'
        )


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. A fault that the operator can mend is one line, with no traceback."""
    try:
        app(arguments, prog_name="hearts-bot")
    except (SettingsError, StorageError, Outage) as error:
        typer.echo(str(error), err=True)
        sys.exit(BAD_SETTINGS if isinstance(error, SettingsError) else 1)

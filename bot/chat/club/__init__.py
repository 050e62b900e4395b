"""The coach's and the club's commands and buttons."""

from typing import Final

from discord import app_commands

from bot.chat.calls import Call, Route
from bot.chat.router import Router
from bot.chat.views.scores import win_count

ROUTES: Final[dict[str, Route]] = {}


def add_commands(hearts: app_commands.Group, router: Router) -> None:
    hearts.add_command(router.command("stats", "Games won", _stats))


async def _stats(call: Call) -> None:
    await call.say(win_count(await call.club.wins(call.person.id, call.interaction.guild_id)))

"""The coach's and the club's commands and buttons."""

from typing import Final

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.club import daily, hints, privacy, records, reviews
from bot.chat.club.views.boards import PERIOD_NAMES
from bot.chat.router import Router
from bot.club import Measure

ROUTES: Final = hints.ROUTES | reviews.ROUTES | records.ROUTES | daily.ROUTES | privacy.ROUTES


def add_commands(hearts: app_commands.Group, router: Router) -> None:
    @hearts.command(description="Games won, streaks, moons and rating")
    @app_commands.describe(member="Someone in this server; yourself if left out")
    async def stats(interaction: discord.Interaction, member: discord.User | None = None) -> None:
        await router.handle(interaction, records.stats, member)

    @hearts.command(description="This server's best, by rating, wins or moons")
    @app_commands.describe(by="Rating if left out", period="All time if left out; days are UTC")
    @app_commands.choices(
        by=[Choice(name=measure.capitalize(), value=measure.value) for measure in Measure],
        period=[Choice(name=name.capitalize(), value=k.value) for k, name in PERIOD_NAMES.items()],
    )
    async def leaderboard(
        interaction: discord.Interaction, by: str = "rating", period: str = "all"
    ) -> None:
        await router.handle(interaction, records.leaderboard, by, period)

    for name, description, handler in (
        ("daily", "Today's deal: one round, one try, the same cards for everyone", daily.play),
        ("review", "Step through a round of yours, and see what cost you points", reviews.latest),
        ("export", "Get a file of everything that is stored about you", privacy.export),
        ("forget", "Leave your tables and erase what is stored about you", privacy.ask_to_forget),
    ):
        hearts.add_command(router.command(name, description, handler))

"""`Club`: what the rest of the bot can ask of the club."""

from __future__ import annotations

from bot.club.profiles import Wins
from bot.club.recording import recording
from bot.club.settings import Cache, Preferences, ServerSettings
from bot.storage.club.profiles import ProfileQueries
from bot.storage.club.recording import do_nothing
from bot.storage.club.settings import preference_rows, server_rows
from bot.storage.store import Store
from bot.storage.writer import Work
from bot.tables import Clock, GameRecord, Kind


class Club:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._profiles = ProfileQueries(store)
        self._preferences = Cache(preference_rows(store), Preferences, clock)
        self._servers = Cache(server_rows(store), ServerSettings, clock)

    def record(self, game: GameRecord) -> Work:
        return do_nothing if game.kind is Kind.DAILY else recording(game)

    async def wins(self, user_id: int, guild_id: int | None = None) -> Wins:
        return Wins(**await self._profiles.wins(user_id, guild_id))

    async def preferences(self, user_id: int) -> Preferences:
        return await self._preferences.get(user_id)

    async def set_preferences(self, user_id: int, preferences: Preferences) -> None:
        await self._preferences.set(user_id, preferences)

    async def server_settings(self, guild_id: int | None) -> ServerSettings:
        return self._servers.default if guild_id is None else await self._servers.get(guild_id)

    async def set_server_settings(self, guild_id: int, settings: ServerSettings) -> None:
        await self._servers.set(guild_id, settings)

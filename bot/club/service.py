"""`Club`: what the rest of the bot can ask of the club."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Final

from bot.club.boards import PAGE_SIZE, Board, Measure, board_from
from bot.club.daily import Daily, is_sealed
from bot.club.export import Json, export
from bot.club.periods import Period
from bot.club.profiles import LONGEST_HISTORY, PastTable, Profile, RatingChange, Wins
from bot.club.ratings import Rating
from bot.club.recording import recording, rounds_of
from bot.club.settings import Cache, Preferences, ServerSettings
from bot.storage.club.archive import past_tables
from bot.storage.club.boards import leaderboard, read_page
from bot.storage.club.privacy import PrivacyQueries
from bot.storage.club.profiles import ProfileQueries
from bot.storage.club.settings import preference_rows, server_rows
from bot.storage.store import Store
from bot.storage.writer import Work
from bot.tables import DAY, Clock, GameRecord, Kind, Refusal, Tables, TableView

_OUT_OF_MEMORY_AFTER: Final = 600
"""Seconds since a table ended, after which it has no messages left to bring up to date."""
_FORGETTING_PASSES: Final = 3


class Club:
    """Reads raise `ReadFailed` and changes `CommitFailed`, except that settings always read.

    Where `guild_id` is optional, None means everywhere. A daily deal is not a game.
    """

    def __init__(self, store: Store, clock: Clock) -> None:
        self.daily = Daily(store, clock)
        self._store, self._clock = store, clock
        self._profiles, self._privacy = ProfileQueries(store), PrivacyQueries(store)
        self._preferences = Cache(preference_rows(store), Preferences, clock)
        self._servers = Cache(server_rows(store), ServerSettings, clock)

    def record(self, game: GameRecord) -> Work:
        """The work that belongs in a game's last transaction."""
        return self.daily.record(game) if game.kind is Kind.DAILY else recording(game)

    async def wins(self, user_id: int, guild_id: int | None = None) -> Wins:
        return Wins(**await self._profiles.wins(user_id, guild_id))

    async def profile(self, user_id: int, guild_id: int | None = None) -> Profile:
        return Profile.from_stored(await self._profiles.profile(user_id, guild_id))

    async def rating(self, user_id: int) -> Rating | None:
        """A person has one rating everywhere, from their first rated game."""
        row = await self._profiles.rating(user_id)
        return Rating(row["mu"], row["sigma"], row["games"]) if row else None

    async def rating_history(
        self, user_id: int, guild_id: int | None = None
    ) -> list[tuple[datetime, float]]:
        """The rating after each of the last `LONGEST_HISTORY` rated games, oldest first."""
        rows = reversed(await self._profiles.latest_ratings(user_id, guild_id, LONGEST_HISTORY))
        return [(datetime.fromtimestamp(row["ended_at"], UTC), row["rating"]) for row in rows]

    async def rating_change(self, user_id: int, table_id: int) -> RatingChange | None:
        row = await self._profiles.result(user_id, table_id)
        rated = row is not None and row["rating"] is not None
        return RatingChange(row["rating"], row["rating_change"]) if row and rated else None

    async def leaderboard(
        self, guild_id: int, measure: Measure, period: Period, reader: int, page: int = 0
    ) -> Board:
        first_day = period.first_day(self._clock.now())
        board = leaderboard(guild_id, measure.value, period.value, first_day)
        return board_from(await read_page(self._store, board, reader, page, PAGE_SIZE))

    async def past_tables(self, user_id: int, limit: int, offset: int = 0) -> list[PastTable]:
        """Those with a round that the person may review, the latest first."""
        rows = await past_tables(self._store, user_id, self.daily.today * DAY, offset, limit)
        return [PastTable(**row) for row in rows]

    def reviewable(self, table: TableView, user_id: int) -> range:
        """The rounds that a person may see with all hands face up. Refuses if there are none."""
        human = table.human(user_id)
        if human is None or not (human.is_playing or human.left_round):
            raise Refusal("You can review only the games that you played in.")
        if is_sealed(table.kind, table.created_at, self._clock.now()):
            raise Refusal("Others are still playing this deal. Its review opens at midnight, UTC.")
        if rounds := rounds_of(human, len(table.sheet)):
            return rounds
        raise Refusal("You have not finished a round at this table, so there is none to review.")

    async def preferences(self, user_id: int) -> Preferences:
        return await self._preferences.get(user_id)

    async def set_preferences(self, user_id: int, preferences: Preferences) -> None:
        await self._preferences.set(user_id, preferences)

    async def server_settings(self, guild_id: int | None) -> ServerSettings:
        """A DM, which has no server, gets the defaults."""
        return self._servers.default if guild_id is None else await self._servers.get(guild_id)

    async def set_server_settings(self, guild_id: int, settings: ServerSettings) -> None:
        await self._servers.set(guild_id, settings)

    async def export(self, user_id: int) -> Json:
        return await export(self._privacy, user_id, self._clock.now())

    async def forget(self, tables: Tables, user_id: int) -> None:
        """Leave every table and erase the person. If it fails part-way, calling again finishes."""
        # Tables go first: once they are off them all, no game's end can record them again.
        # A table that turns out to be damaged is set aside by one pass and swept by the next.
        for _ in range(_FORGETTING_PASSES):
            long_ago = self._clock.now() - _OUT_OF_MEMORY_AFTER
            await self._privacy.unname_closed_tables(user_id, long_ago)
            await tables.forget(user_id)
            if not await self._privacy.is_at_a_table(user_id):
                break
        else:
            raise Refusal("One of your tables is out of reach, so this is unfinished. Try again.")
        await self._privacy.erase(user_id, self.daily.today)
        self._preferences.drop(user_id)

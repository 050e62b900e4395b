"""A person's preferences and a server's settings, each one row."""

from __future__ import annotations

from sqlalchemy import select

from bot.storage.club.models import PreferencesRow, ServerSettingsRow
from bot.storage.club.sql import replacing
from bot.storage.store import Row, Store


class SettingsRows:
    """Rows that have a Discord id for their key."""

    def __init__(self, store: Store, model: type[PreferencesRow | ServerSettingsRow]) -> None:
        self._store, self._model = store, model
        (self._key,) = model.__table__.primary_key
        self._values = [column for column in model.__table__.columns if column is not self._key]

    async def get(self, key: int) -> Row | None:
        rows = await self._store.read(select(*self._values).where(self._key == key))
        return rows[0] if rows else None

    async def set(self, key: int, values: Row) -> None:
        await self._store.writer.commit((), replacing(self._model, {self._key.name: key, **values}))


def preference_rows(store: Store) -> SettingsRows:
    return SettingsRows(store, PreferencesRow)


def server_rows(store: Store) -> SettingsRows:
    return SettingsRows(store, ServerSettingsRow)

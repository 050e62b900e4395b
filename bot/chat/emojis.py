"""Uploads our deck as the application's emojis: once, in the background, resuming if cut off."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Final

import discord

from bot.art import card_face, suit_face
from bot.chat.delivery.budgets import Budgets, Priority
from bot.chat.faces import EMOJI_NAMES, PLAIN, Deck, EmojiFaces
from bot.chat.wire import Wire, WireError
from bot.engine import Card
from bot.tables import Alarm, Background, Clock

log = logging.getLogger(__name__)

_FIRST_RETRY: Final = 60.0

Exclusive = Callable[[str], AbstractAsyncContextManager[None]]
"""Lets one process at a time do a named job."""


class Emojis:
    def __init__(
        self,
        client: discord.Client,
        deck: Deck,
        budgets: Budgets,
        clock: Clock,
        exclusive: Exclusive,
    ) -> None:
        self._client, self._deck, self._budgets = client, deck, budgets
        self._clock, self._exclusive = clock, exclusive
        self._tasks = Background()
        self._alarm = Alarm(clock, self.start)
        self._wait = _FIRST_RETRY

    def start(self) -> None:
        self._tasks.run(self._upload())

    def distrust(self) -> None:
        """Discord has refused one: use text until they have all been checked."""
        if self._deck.best is not PLAIN:
            self._deck.best = PLAIN
            self._try_later()

    async def close(self) -> None:
        self._alarm.cancel()
        await self._tasks.close()

    async def _upload(self) -> None:
        try:
            async with self._exclusive("emojis"):
                existing = await Wire.attempt(self._client.fetch_application_emojis())
                ids = {emoji.name: emoji.id for emoji in existing}
                for name in EMOJI_NAMES:
                    if name not in ids:
                        ids[name] = await self._create(name)
        except WireError as error:
            log.warning("The card emojis are not all uploaded, so cards show as text: %s", error)
            self._try_later()
        else:
            self._deck.best = EmojiFaces(ids)

    async def _create(self, name: str) -> int:
        face = EMOJI_NAMES[name]
        image = await asyncio.to_thread(
            lambda: card_face(face) if isinstance(face, Card) else suit_face(face)
        )
        await self._budgets.turn(None, Priority.EDIT)
        return (
            await Wire.attempt(self._client.create_application_emoji(name=name, image=image))
        ).id

    def _try_later(self) -> None:
        self._alarm.set(self._clock.now() + self._wait)
        self._wait *= 2

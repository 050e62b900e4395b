"""`Check this channel`: tries for real each thing that the bot relies on, and cleans up."""

from __future__ import annotations

import asyncio
import contextlib
import secrets
from collections.abc import Awaitable, Callable
from typing import Final, Self

from bot.art import Picture, card_face
from bot.chat.components import Screen
from bot.chat.declined import Declined
from bot.chat.delivery.budgets import Priority
from bot.chat.delivery.channels import Channel
from bot.chat.transport.wire import Trouble, Wire, WireError
from bot.chat.views import checkup as views
from bot.chat.views.checkup import Finding, Step
from bot.engine import QUEEN_OF_SPADES
from bot.tables import Clock
from bot.text import Reader, mark

_THREAD_NAME: Final = mark("Hearts check")
_REQUEST_TIMEOUT: Final = 7.0
_TRIALS_END_AFTER: Final = 25.0
_CLEANING_ENDS_AFTER: Final = 45.0
"""Seconds after which no request is begun. With the last one and the report, that is a minute."""


class Checkup:
    def __init__(
        self, wire: Wire, clock: Clock, channel: Channel, user_id: int, token: str
    ) -> None:
        self._wire, self._clock = wire.strict(_REQUEST_TIMEOUT), clock
        self._channel, self._user_id, self._token = channel, user_id, token
        self._began = clock.now()
        self._deadline = self._began + _TRIALS_END_AFTER
        self._posted: list[int] = []
        self._thread_id: int | None = None
        self._thread_name = _THREAD_NAME
        self._announcement: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._findings: list[Finding] = []

    def __enter__(self) -> Self:
        if self._channel.on_thread_announced is not None:
            raise Declined(mark("This channel is being checked already."))
        self._channel.on_thread_announced = self._announced
        return self

    def __exit__(self, *_: object) -> None:
        self._channel.on_thread_announced = None

    async def run(self, reader: Reader, *, pictures: bool, threads: bool) -> list[Finding]:
        """The token's own message must be a private one that may be overwritten."""
        self._reader, self._thread_name = reader, reader.say(_THREAD_NAME)
        await self._try(Step.PRIVATE_EDIT, self._edit_privately)
        await self._try(Step.FOLLOW_UP, self._follow_up)
        posted = await self._try(Step.POST, self._post)
        unposted = None if posted else mark("there is no message to try it on")
        await self._try(Step.EDIT, self._edit, unposted)
        off = None if pictures else mark("HEARTS_PICTURES is off")
        await self._try(Step.PICTURE, self._edit_picture_in, unposted or off)
        missing = mark("the card emojis are not uploaded yet") if not reader.emojis else None
        await self._try(Step.EMOJI, self._show_emoji, missing)
        await self._try(Step.PING, self._ping)
        unthreaded = None if threads else mark("tables open threads only in text channels")
        await self._try(Step.THREAD, self._open_thread, unthreaded)
        self._deadline = self._began + _CLEANING_ENDS_AFTER
        await self._try(
            Step.DELETE, self._delete, None if self._posted else mark("nothing was posted")
        )
        if self._thread_id is not None:
            await self._try(Step.CLOSE_THREAD, self._close_thread)
        return self._findings

    async def _try(
        self, step: Step, trial: Callable[[], Awaitable[str | None]], skipped: str | None = None
    ) -> bool:
        if skipped is not None:
            self._findings.append(Finding(step, "skipped", self._reader.say(skipped)))
            return False
        try:
            self._findings.append(Finding(step, "ok", await trial()))
        except WireError as error:
            self._findings.append(Finding(step, "FAILED", error.detail, error.trouble))
        return self._findings[-1].outcome == "ok"

    def _announced(self, thread_name: str, message_id: int) -> None:
        if thread_name == self._thread_name and not self._announcement.done():
            self._announcement.set_result(message_id)

    async def _turn(self) -> None:
        """Share the channel's budget with its tables."""
        try:
            left = self._deadline - self._clock.now()
            if left <= 0:
                raise TimeoutError
            async with asyncio.timeout(left):
                await self._channel.turn(Priority.POST)
        except TimeoutError:
            raise WireError(Trouble.PASSING, self._reader.say("no time was left for it")) from None

    async def _edit_privately(self) -> None:
        await self._wire.edit_private(
            self._token, None, views.progress(self._reader.say("Still checking…"))
        )

    async def _follow_up(self) -> None:
        sent = await self._wire.follow_up(
            self._token, views.progress(self._reader.say("A follow-up, for the check."))
        )
        await self._wire.delete_private(self._token, sent.message_id)

    async def _post(self) -> None:
        await self._send(self._channel.id, views.trial_message(self._reader))

    async def _edit(self) -> None:
        await self._turn()
        await self._wire.edit(
            self._channel.id, self._posted[0], views.trial_message(self._reader, edited=True)
        )

    async def _edit_picture_in(self) -> None:
        image = await asyncio.to_thread(card_face, QUEEN_OF_SPADES)
        screen = views.trial_message(
            self._reader, Picture(image, "check.png", self._reader.say("A card, for the check."))
        )
        await self._turn()
        await self._wire.edit(self._channel.id, self._posted[0], screen)

    async def _show_emoji(self) -> None:
        await self._wire.edit_private(self._token, None, views.trial_emoji(self._reader))

    async def _ping(self) -> str:
        await self._send(self._channel.id, views.trial_ping(self._reader, self._user_id))
        return self._reader.say("you should have been notified")

    async def _open_thread(self) -> None:
        await self._turn()
        self._thread_id = await self._wire.open_thread(self._channel.id, self._thread_name)
        await self._send(self._thread_id, views.trial_message(self._reader))

    async def _send(self, channel_id: int, screen: Screen) -> None:
        await self._turn()
        sent = await self._wire.send(channel_id, screen, secrets.token_hex(12))
        if channel_id == self._channel.id:
            self._posted.append(sent.message_id)

    async def _delete(self) -> None:
        failures = []
        for message_id in self._posted:
            try:
                await self._turn()
                await self._wire.delete(self._channel.id, message_id)
            except WireError as error:
                failures += [error] * (error.trouble is not Trouble.MESSAGE_GONE)
        if failures:
            raise failures[0]

    async def _close_thread(self) -> str | None:
        thread_id, note = self._thread_id or 0, None
        await self._turn()
        try:
            await self._wire.delete_thread(thread_id)
        except WireError as error:
            if error.trouble is not Trouble.FORBIDDEN:
                raise
            await self._wire.archive_thread(thread_id)
            note = self._reader.say(
                "archived, since deleting one needs Manage Threads, which games do not"
            )
        if (await asyncio.wait([self._announcement], timeout=1))[0]:
            with contextlib.suppress(WireError):  # Deleting the thread may have taken it too.
                await self._turn()
                await self._wire.delete(self._channel.id, self._announcement.result())
        return note

"""Requests to Discord. With `events`, it reaches below discord.py's models.

It sends screens as they are and reads only an id from each answer. The library still does the
HTTP, the retries and the obeying of rate-limit headers, except for waits that are long.
"""

from __future__ import annotations

import asyncio
import io
import json
import logging
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from enum import Enum, IntEnum, auto
from typing import Any, Final, NamedTuple, TypeVar

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import async_context

from bot.chat.components import GALLERY, Screen
from bot.chat.deck import without_emojis

log = logging.getLogger(__name__)

T = TypeVar("T")

_COMPONENTS_V2: Final = 1 << 15
_EPHEMERAL: Final = 1 << 6
REQUEST_TIMEOUT: Final = 15.0
_LONGEST_WAIT_IN_A_REQUEST: Final = 6.0
_BAN_WAIT: Final = 60.0
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)
"""Of the request that `Wire.attempt` is making in this task."""
_WEEK_IN_MINUTES: Final = 10080


class Trouble(Enum):
    TOKEN_DEAD = auto()
    ALREADY_ANSWERED = auto()
    MESSAGE_GONE = auto()
    MESSAGE_FROZEN = auto()
    """Too old to edit, or in an archived thread. A new message will do."""
    CHANNEL_GONE = auto()
    LOCKED = auto()
    NO_ACCESS = auto()
    """The bot cannot see the channel, as in a private thread that it is not in."""
    FORBIDDEN = auto()
    REJECTED = auto()
    PASSING = auto()
    """Worth another try."""


_TROUBLES: Final = {
    **dict.fromkeys((10015, 10062, 50027), Trouble.TOKEN_DEAD),
    40060: Trouble.ALREADY_ANSWERED,
    10008: Trouble.MESSAGE_GONE,
    **dict.fromkeys((30046, 50083), Trouble.MESSAGE_FROZEN),
    **dict.fromkeys((10003, 10004), Trouble.CHANNEL_GONE),
    160005: Trouble.LOCKED,
    50001: Trouble.NO_ACCESS,
    **dict.fromkeys((50013, 200000), Trouble.FORBIDDEN),
}


class WireError(Exception):
    """Its message never holds a URL, since URLs hold tokens."""

    def __init__(
        self, trouble: Trouble, detail: str, *, wait: float = 0.0, may_land: bool = False
    ) -> None:
        super().__init__(f"{trouble.name}: {detail}")
        self.trouble, self.detail = trouble, detail
        self.wait = wait
        """The seconds that a rate limit asks for."""
        self.may_land = may_land
        """The request was abandoned, and Discord may still apply it."""


class Limited(NamedTuple):
    """What an answer of 429 says."""

    wait: float
    is_global: bool
    code: int

    @classmethod
    async def read(cls, response: aiohttp.ClientResponse) -> Limited:
        try:
            body = await response.json()
            return cls(float(body["retry_after"]), bool(body.get("global")), body.get("code", 0))
        except (aiohttp.ContentTypeError, ValueError, KeyError):  # Cloudflare's ban is a web page.
            seconds = response.headers.get("Retry-After", "")
            return cls(float(seconds) if seconds.isdigit() else _BAN_WAIT, True, 0)

    def refuse_if_long(self) -> None:
        """Raise `WireError` from inside the library's request, before it can sleep.

        Cancelling its sleep on a global limit would shut its gate for good, and sleeping on a
        follow-up would hold up every edit of that token.
        """
        if (deadline := _deadline.get()) is None:
            return
        fits = self.wait < min(_LONGEST_WAIT_IN_A_REQUEST, deadline - time.monotonic() - 1)
        if self.code in _TROUBLES or not fits:
            trouble = _TROUBLES.get(self.code, Trouble.PASSING)
            raise WireError(trouble, f"429 rate limited for {self.wait:.0f} s", wait=self.wait)


class Answer(IntEnum):
    MESSAGE = 4
    DEFER_MESSAGE = 5
    DEFER_UPDATE = 6
    UPDATE = 7


class Sent(NamedTuple):
    message_id: int
    lost_picture: bool = False


def aim(api_url: str | None, gateway_url: str | None) -> None:
    """Point discord.py at a proxy or a local server. It keeps these for the whole process."""
    if api_url is not None:
        Route.BASE = api_url
    if gateway_url is not None:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


class Wire:
    """Every method raises `WireError`. A `message_id` of None is the token's own message.

    With no `on_bad_emoji` it never falls back on a plainer message.
    """

    def __init__(
        self,
        client: discord.Client,
        on_bad_emoji: Callable[[], None] | None,
        timeout: float = REQUEST_TIMEOUT,
    ) -> None:
        self._client, self._on_bad_emoji, self._timeout = client, on_bad_emoji, timeout

    def strict(self, timeout: float) -> Wire:
        """One that reports every refusal, for finding out what works."""
        return Wire(self._client, None, timeout)

    @property
    def application_id(self) -> int:
        return self._client.application_id or 0

    @property
    def user_id(self) -> int:
        return self._client.user.id if self._client.user else 0

    async def respond(
        self, interaction: discord.Interaction, answer: Answer, screen: Screen, *, private: bool
    ) -> Sent:
        async def request(screen: Screen) -> Any:
            body = _parameters(screen, private=private, answer=answer)
            done = await async_context.get().create_interaction_response(
                interaction.id, interaction.token, session=self._session, params=body
            )
            return (done or {}).get("resource", {}).get("message")

        return await self._deliver(request, screen)

    async def defer(self, interaction: discord.Interaction, answer: Answer) -> None:
        data = {"data": {"flags": _EPHEMERAL}} if answer is Answer.DEFER_MESSAGE else {}
        body = MultipartParameters({"type": int(answer), **data}, None, None)
        await self._attempt(
            async_context.get().create_interaction_response(
                interaction.id, interaction.token, session=self._session, params=body
            )
        )

    async def own_message(self, token: str) -> int:
        request = async_context.get().get_original_interaction_response(
            self.application_id, token, session=self._session
        )
        return int((await self._attempt(request))["id"])

    async def follow_up(self, token: str, screen: Screen) -> Sent:
        def request(screen: Screen) -> Awaitable[Any]:
            body = _parameters(screen, private=True)._asdict()
            return async_context.get().execute_webhook(
                self.application_id, token, session=self._session, wait=True, **body
            )

        return await self._deliver(request, screen)

    async def edit_private(self, token: str, message_id: int | None, screen: Screen) -> Sent:
        def request(screen: Screen) -> Awaitable[Any]:
            adapter, body = async_context.get(), _parameters(screen)._asdict()
            if message_id is None:
                return adapter.edit_original_interaction_response(
                    self.application_id, token, session=self._session, **body
                )
            return adapter.edit_webhook_message(
                self.application_id, token, message_id, session=self._session, **body
            )

        return await self._deliver(request, screen)

    async def delete_private(self, token: str, message_id: int | None) -> None:
        adapter, application, session = async_context.get(), self.application_id, self._session
        await self._attempt(
            adapter.delete_original_interaction_response(application, token, session=session)
            if message_id is None
            else adapter.delete_webhook_message(application, token, message_id, session=session)
        )

    async def send(self, channel_id: int, screen: Screen, nonce: str) -> Sent:
        """Sending again with the same `nonce` gives the first message back, for a few minutes."""
        return await self._deliver(
            lambda screen: self._client.http.send_message(
                channel_id, params=_parameters(screen, nonce=nonce)
            ),
            screen,
        )

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> Sent:
        return await self._deliver(
            lambda screen: self._client.http.edit_message(
                channel_id, message_id, params=_parameters(screen)
            ),
            screen,
        )

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._attempt(self._client.http.delete_message(channel_id, message_id))

    async def open_thread(self, channel_id: int, name: str) -> int:
        request = self._client.http.start_thread_without_message(
            channel_id, name=name[:100], auto_archive_duration=_WEEK_IN_MINUTES, type=11
        )
        return int((await self._attempt(request))["id"])

    async def delete_thread(self, thread_id: int) -> None:
        await self._attempt(self._client.http.delete_channel(thread_id))

    async def archive_thread(self, thread_id: int) -> None:
        await self._attempt(self._client.http.edit_channel(thread_id, archived=True))

    @staticmethod
    async def attempt(request: Awaitable[T], seconds: float = REQUEST_TIMEOUT) -> T:
        """Await any of the library's requests, turning its failures into `WireError`."""
        outer = _deadline.set(time.monotonic() + seconds)
        try:
            async with asyncio.timeout(seconds):
                return await request
        except discord.HTTPException as error:
            detail = f"{error.status} {error.code} {error.text[:300]}"
            raise WireError(_trouble(error), detail) from None
        except (aiohttp.ClientError, OSError) as error:
            abandoned = isinstance(error, TimeoutError)
            raise WireError(Trouble.PASSING, type(error).__name__, may_land=abandoned) from None
        finally:
            _deadline.reset(outer)

    async def _attempt(self, request: Awaitable[T]) -> T:
        return await self.attempt(request, self._timeout)

    @property
    def _session(self) -> aiohttp.ClientSession:
        session: aiohttp.ClientSession = vars(self._client.http)["_HTTPClient__session"]
        return session

    async def _deliver(
        self, request: Callable[[Screen], Awaitable[Any]], screen: Screen, *, retry: bool = True
    ) -> Sent:
        """Send a screen, or failing that its text: nothing is said only by a picture or emoji."""
        try:
            message = await self._attempt(request(screen))
            return Sent(int(message["id"]) if message else 0)
        except WireError as error:
            refusal = error
        refused = refusal.trouble in (Trouble.REJECTED, Trouble.FORBIDDEN)
        if self._on_bad_emoji is None or not refused:
            raise refusal
        # Discord does not always say which part it objects to.
        blames_emoji = "emoji" in str(refusal).lower()
        if blames_emoji and retry:  # Now and then it refuses one that is valid.
            return await self._deliver(request, screen, retry=False)
        plainer = screen if blames_emoji else _without_pictures(screen)
        lost_picture = plainer is not screen
        if not lost_picture and refusal.trouble is Trouble.REJECTED:
            plainer = without_emojis(screen)
        if plainer == screen:
            raise refusal
        log.warning("Discord refused a message, which is sent in a plainer form: %s", refusal)
        sent = await self._deliver(request, plainer, retry=False)
        if not lost_picture:
            self._on_bad_emoji()
        return Sent(sent.message_id, sent.lost_picture or lost_picture)


def _trouble(error: discord.HTTPException) -> Trouble:
    if error.code in _TROUBLES:
        return _TROUBLES[error.code]
    if error.status == 429 or error.status >= 500:
        return Trouble.PASSING
    return Trouble.FORBIDDEN if error.status in (401, 403) else Trouble.REJECTED


def _without_pictures(screen: Screen) -> Screen:
    components = [
        part | {"components": [child for child in part["components"] if child["type"] != GALLERY]}
        if "components" in part
        else part
        for part in screen.components
    ]
    if components == screen.components:
        return screen
    return screen._replace(components=components, uploads=(), keeps_uploads=False)


def _parameters(
    screen: Screen, *, private: bool = False, answer: Answer | None = None, nonce: str | None = None
) -> MultipartParameters:
    payload: dict[str, Any] = {
        "components": screen.components,
        "flags": (0 if screen.content else _COMPONENTS_V2) | (_EPHEMERAL if private else 0),
        "allowed_mentions": {"parse": [], "users": [str(user) for user in screen.mentions]},
    }
    if screen.content:
        payload["content"] = screen.content
    if not screen.keeps_uploads:  # Listing them drops those of the message's earlier state.
        listed = enumerate(screen.uploads)
        payload["attachments"] = [
            {"id": str(index), "filename": file.filename} for index, file in listed
        ]
    if nonce is not None:
        payload |= {"nonce": nonce, "enforce_nonce": True}
    if answer is not None:
        payload = {"type": int(answer), "data": payload}
    if not screen.uploads:
        return MultipartParameters(payload, None, None)
    files = [discord.File(io.BytesIO(upload.data), upload.filename) for upload in screen.uploads]
    form: list[dict[str, Any]] = [{"name": "payload_json", "value": json.dumps(payload)}]
    form += [
        {
            "name": f"files[{index}]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        for index, file in enumerate(files)
    ]
    return MultipartParameters(None, form, files)

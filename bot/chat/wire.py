"""Requests to Discord. This is the one module that reaches below discord.py's models.

It sends screens as they are and reads only an id from each answer. The library still does the
HTTP, the retries and the obeying of rate-limit headers.
"""

from __future__ import annotations

import asyncio
import io
import json
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, IntEnum, auto
from typing import Any, Final, NamedTuple, TypeVar

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import async_context

from bot.chat.components import GALLERY, Screen
from bot.chat.faces import without_emojis

log = logging.getLogger(__name__)

T = TypeVar("T")

_COMPONENTS_V2: Final = 1 << 15
_EPHEMERAL: Final = 1 << 6
_PATIENCE: Final = 15
_WEEK_IN_MINUTES: Final = 10080


class Trouble(Enum):
    TOKEN_DEAD = auto()
    ALREADY_ANSWERED = auto()
    MESSAGE_GONE = auto()
    MESSAGE_FROZEN = auto()
    """Too old to edit, or in an archived thread. A new message will do."""
    CHANNEL_GONE = auto()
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
    **dict.fromkeys((50001, 50013, 160005, 200000), Trouble.FORBIDDEN),
}


class WireError(Exception):
    """Its message never holds a URL, since URLs hold tokens."""

    def __init__(self, trouble: Trouble, detail: str) -> None:
        super().__init__(f"{trouble.name}: {detail}")
        self.trouble = trouble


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


def skip_unread_data(client: discord.Client) -> None:
    """Stop the library building models of what we never read: our own messages' components.

    Every click carries its whole message, and every public edit comes back as an event.
    """
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def parse_without_components(data: dict[str, Any]) -> None:
        if "message" in data:
            data = data | {"message": data["message"] | {"components": []}}
        parse_interaction(data)

    parsers["INTERACTION_CREATE"] = parse_without_components
    parsers["MESSAGE_UPDATE"] = lambda data: None


class Wire:
    """Every method raises `WireError`. A `message_id` of None is the token's own message."""

    def __init__(self, client: discord.Client, on_bad_emoji: Callable[[], None]) -> None:
        self._client, self._on_bad_emoji = client, on_bad_emoji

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
        await self.attempt(
            async_context.get().create_interaction_response(
                interaction.id, interaction.token, session=self._session, params=body
            )
        )

    async def own_message(self, token: str) -> int:
        request = async_context.get().get_original_interaction_response(
            self._application, token, session=self._session
        )
        return int((await self.attempt(request))["id"])

    async def follow_up(self, token: str, screen: Screen) -> Sent:
        def request(screen: Screen) -> Awaitable[Any]:
            body = _parameters(screen, private=True)._asdict()
            return async_context.get().execute_webhook(
                self._application, token, session=self._session, wait=True, **body
            )

        return await self._deliver(request, screen)

    async def edit_private(self, token: str, message_id: int | None, screen: Screen) -> Sent:
        def request(screen: Screen) -> Awaitable[Any]:
            adapter, body = async_context.get(), _parameters(screen)._asdict()
            if message_id is None:
                return adapter.edit_original_interaction_response(
                    self._application, token, session=self._session, **body
                )
            return adapter.edit_webhook_message(
                self._application, token, message_id, session=self._session, **body
            )

        return await self._deliver(request, screen)

    async def delete_private(self, token: str, message_id: int | None) -> None:
        adapter, application, session = async_context.get(), self._application, self._session
        await self.attempt(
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
        await self.attempt(self._client.http.delete_message(channel_id, message_id))

    async def open_thread(self, channel_id: int, name: str) -> int:
        request = self._client.http.start_thread_without_message(
            channel_id, name=name[:100], auto_archive_duration=_WEEK_IN_MINUTES, type=11
        )
        return int((await self.attempt(request))["id"])

    @staticmethod
    async def attempt(request: Awaitable[T]) -> T:
        """Await any of the library's requests, turning its failures into `WireError`."""
        try:
            async with asyncio.timeout(_PATIENCE):
                return await request
        except discord.HTTPException as error:
            detail = f"{error.status} {error.code} {error.text[:300]}"
            raise WireError(_trouble(error), detail) from None
        except (aiohttp.ClientError, OSError, TimeoutError) as error:
            raise WireError(Trouble.PASSING, type(error).__name__) from None

    @property
    def _session(self) -> aiohttp.ClientSession:
        session: aiohttp.ClientSession = vars(self._client.http)["_HTTPClient__session"]
        return session

    @property
    def _application(self) -> int:
        return self._client.application_id or 0

    async def _deliver(self, request: Callable[[Screen], Awaitable[Any]], screen: Screen) -> Sent:
        """Send a screen, or failing that its text: nothing is said only by a picture or emoji."""
        try:
            message = await self.attempt(request(screen))
            return Sent(int(message["id"]) if message else 0)
        except WireError as error:
            refusal = error
        # Discord does not always say which part it objects to.
        blames_emoji = "emoji" in str(refusal).lower()
        plainer = screen if blames_emoji else _without_pictures(screen)
        lost_picture = plainer is not screen
        if not lost_picture and refusal.trouble is Trouble.REJECTED:
            plainer = without_emojis(screen)
        if plainer == screen or refusal.trouble not in (Trouble.REJECTED, Trouble.FORBIDDEN):
            raise refusal
        log.warning("Discord refused a message, which is sent in a plainer form: %s", refusal)
        sent = await self._deliver(request, plainer)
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
    return screen if components == screen.components else Screen(components, (), screen.mentions)


def _parameters(
    screen: Screen, *, private: bool = False, answer: Answer | None = None, nonce: str | None = None
) -> MultipartParameters:
    payload: dict[str, Any] = {
        "components": screen.components,
        "flags": _COMPONENTS_V2 | (_EPHEMERAL if private else 0),
        "allowed_mentions": {"parse": [], "users": [str(user) for user in screen.mentions]},
        # Listing them also drops those of the message's earlier state.
        "attachments": [
            {"id": index, "filename": upload.filename}
            for index, upload in enumerate(screen.uploads)
        ],
    }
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

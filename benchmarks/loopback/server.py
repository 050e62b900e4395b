"""The HTTP front of the loopback Discord: authorisation, rate limits, faults and counts."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Self

from aiohttp import BodyPartReader, web

from benchmarks.loopback.errors import NAME_TAKEN, ApiError, Code
from benchmarks.loopback.faults import Fault, Faults, LongLimit, Scope
from benchmarks.loopback.limits import Limit
from benchmarks.loopback.payloads import has_application_emoji
from benchmarks.loopback.routes import ROUTES, Call, Route
from benchmarks.loopback.state import State

_API = "/api/v10"
_APPLIED = (None, Fault.APPLIED_THEN_ERROR, Fault.APPLIED_THEN_DISCONNECTED)
_STATUS = {Fault.SERVER_ERROR: 500, Fault.APPLIED_THEN_ERROR: 502, Fault.UNAVAILABLE: 503}
_MALFORMED = (Code.INVALID_FORM_BODY, Code.EMPTY_MESSAGE, Code.NOT_FOUND)


class Request(NamedTuple):
    """A request as it arrived."""

    method: str
    path: str
    query: Mapping[str, str]
    content_type: str | None
    """None if it has no body."""
    body: Any
    """The JSON, or a form's `payload_json`."""
    files: tuple[str, ...] = ()
    """The names of a form's fields that hold files."""


class Discord(State):
    """`async with Discord() as discord:` serves on a free port of 127.0.0.1."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__()
        self.faults = Faults(seed)
        self.has_rate_limits = True
        self.global_limit = Limit("global", 50, 1)
        self.channel_limit = Limit("channel", 5, 5)
        self.token_limit = Limit("token", 5, 5)
        self.follow_up_limit = Limit("follow-up", 30, 60, longest_wait=40)
        """For a channel, whatever the token, and ephemeral ones included."""
        self.route_limit = Limit("route", 50, 1)
        """For each other route. Discord does not publish these, so they are no tighter."""
        self.requests: Counter[str] = Counter()
        """By route."""
        self.refusals: Counter[Code] = Counter()
        """Those that the bot earned, as opposed to injected ones."""
        self.rate_limited: Counter[str] = Counter()
        """The 429s that the bot provoked, by limit."""
        self.malformed: list[str] = []
        """What was wrong with each request that broke a payload limit or had no route."""
        self.listeners: list[Callable[[Request], None]] = []
        """Called with each request, before its route can change its body."""

    @property
    def environment(self) -> dict[str, str]:
        """The settings that aim a bot here."""
        return {
            "DISCORD_TOKEN": self.token,
            "DISCORD_API_URL": self.url + _API,
            "DISCORD_GATEWAY_URL": self.gateway.url,
        }

    async def __aenter__(self) -> Self:
        server = web.Server(self._serve, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.url, self.gateway.url = f"http://{address}", f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gateway.drop()
        await self._runner.cleanup()

    async def _serve(self, request: web.BaseRequest) -> web.StreamResponse:
        if not request.path.startswith(_API) and "Upgrade" in request.headers:
            return await self.gateway.serve(request)
        path = request.path.removeprefix(_API)
        content_type = request.content_type if request.body_exists else None
        try:
            body, uploads, fields = await _read(request)
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        for listener in self.listeners:
            listener(Request(request.method, path, request.query, content_type, body, fields))
        for route in ROUTES:
            if route.method == request.method and (match := route.path.fullmatch(path)):
                call = Call(self, body, uploads, request.query)
                return await self._deliver(request, route, call, match.groups())
        return self._refuse(ApiError(Code.NOT_FOUND), f"{request.method} {path}", {})

    async def _deliver(
        self, request: web.BaseRequest, route: Route, call: Call, arguments: tuple[str, ...]
    ) -> web.Response:
        """Carry a request to its route and the answer back, over a network that may fail."""
        self.requests[route.handler.__name__] += 1
        fault = self.faults.draw(route.handler.__name__, _resource(arguments))
        if self.faults.latency:
            await asyncio.sleep(self.faults.delay())
        if fault in _APPLIED:
            response = self._answer(request, route, call, arguments)
        if self.faults.latency:
            await asyncio.sleep(self.faults.delay())
        return response if fault is None else _fail(request, fault)

    def _answer(
        self, request: web.BaseRequest, route: Route, call: Call, arguments: tuple[str, ...]
    ) -> web.Response:
        name, resource = route.handler.__name__, _resource(arguments)
        family = request.path.removeprefix(_API).split("/")[1]
        as_bot = family not in ("webhooks", "interactions")
        if as_bot and request.headers.get("Authorization") != f"Bot {self.token}":
            return self._refuse(ApiError(Code.UNAUTHORIZED), family, {})
        if held := self.faults.holding(name, resource, as_bot=as_bot):
            return _held(held, name)
        headers: dict[str, str] = {}
        for limit, key, scope in self._limits(family, name, resource):
            wait, bucket = limit.take(key)
            if scope == "user":
                headers = bucket
            if wait:
                self.rate_limited[limit.name] += 1
                return _too_many(wait, scope, headers)
        faults = self.faults
        if faults.flaky_emoji and has_application_emoji(call.body) and faults.refuses_emoji():
            flaky = ApiError(Code.INVALID_FORM_BODY, "emoji", "Invalid emoji")
            return _json(flaky.status, flaky.body(), headers)
        try:
            result = route.handler(call, *arguments)
        except ApiError as error:
            return self._refuse(error, name, headers)
        if result is None:
            return web.Response(status=204, headers=headers)
        return _json(200, result, headers)

    def _limits(self, family: str, route: str, resource: str) -> list[tuple[Limit, str, Scope]]:
        """The limits that a request counts against, each with its key."""
        if family == "interactions" or not self.has_rate_limits:
            return []
        if family == "channels":
            return [(self.global_limit, "", "global"), (self.channel_limit, resource, "user")]
        if family != "webhooks":
            return [(self.global_limit, "", "global"), (self.route_limit, route, "user")]
        limits: list[tuple[Limit, str, Scope]] = [(self.token_limit, resource, "user")]
        if route == "follow_up" and (interaction := self.interactions.get(resource)):
            limits.append((self.follow_up_limit, str(interaction.channel.id), "shared"))
        return limits

    def _refuse(self, error: ApiError, route: str, headers: dict[str, str]) -> web.Response:
        self.refusals[error.code] += 1
        if error.code in _MALFORMED and error.detail != NAME_TAKEN:
            self.malformed.append(f"{route}: {error}")
        return _json(error.status, error.body(), headers)


def _resource(arguments: tuple[str, ...]) -> str:
    """The channel, token or server that a request is about."""
    return arguments[0] if arguments else ""


async def _read(request: web.BaseRequest) -> tuple[Any, dict[str, int], tuple[str, ...]]:
    if not request.content_type.startswith("multipart/"):
        return json.loads(await request.read() or "{}"), {}, ()
    body, uploads, fields = {}, {}, []
    async for part in await request.multipart():
        assert isinstance(part, BodyPartReader)
        data = await part.read()
        if part.filename:
            uploads[part.filename] = len(data)
            fields.append(part.name or "")
        else:
            body = json.loads(data)
    return body, uploads, tuple(fields)


def _fail(request: web.BaseRequest, fault: Fault | Code) -> web.Response:
    if isinstance(fault, Code):
        error = ApiError(fault)
        return _json(error.status, error.body(), {})
    if fault is Fault.RATE_LIMITED:
        return _too_many(0.25, "shared", {})
    if fault not in _STATUS and request.transport:
        request.transport.abort()
    return web.Response(status=_STATUS.get(fault, 500), text="upstream failed")


def _held(limit: LongLimit, route: str) -> web.Response:
    bucket = {
        "X-RateLimit-Limit": "5",
        "X-RateLimit-Remaining": "0",
        "X-RateLimit-Reset": f"{time.time() + limit.seconds:.3f}",
        "X-RateLimit-Reset-After": f"{limit.seconds:.3f}",
        "X-RateLimit-Bucket": route,
    }
    return _too_many(limit.seconds, limit.scope, bucket if limit.scope == "user" else {})


def _too_many(wait: float, scope: str, headers: dict[str, str]) -> web.Response:
    body = {"message": "You are being rate limited.", "retry_after": wait}
    headers = headers | {"Retry-After": str(int(wait) + 1), "X-RateLimit-Scope": scope}
    if scope == "global":
        headers["X-RateLimit-Global"] = "true"
    return _json(429, body | {"global": scope == "global"}, headers)


def _json(status: int, body: object, headers: dict[str, str]) -> web.Response:
    # discord.py wants this content type exactly, and takes a 429 without `Via` for a ban.
    headers = headers | {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)

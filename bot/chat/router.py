"""Every click and command comes through here, and each gets an answer whatever goes wrong."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Concatenate, Final, ParamSpec

import discord
from discord import app_commands

from bot.chat import ids
from bot.chat.components import Style, button
from bot.chat.context import Call, Route
from bot.chat.delivery.budgets import Allowance
from bot.chat.delivery.courier import Courier
from bot.chat.transport.load import Load
from bot.chat.transport.reply import DEFER_AFTER, DUE_WITHIN, Reply
from bot.chat.transport.wire import WireError
from bot.chat.views.panel import Extras
from bot.tables import (
    AlreadySeated,
    CommitFailed,
    NotSeated,
    ReadFailed,
    Refusal,
    TableFull,
    Unavailable,
)

log = logging.getLogger(__name__)

_BURST_SECONDS: Final = 5
_MOST_TRACKED: Final = 10_000

_GRACE: Final = 3.0

P = ParamSpec("P")
Handler = Callable[Concatenate[Call, P], Awaitable[None]]


class Router:
    def __init__(self, routes: Mapping[str, Route], clicks_per_second: int, load: Load) -> None:
        self._routes, self._rate, self._load = routes, clicks_per_second, load
        self._allowances: OrderedDict[int, Allowance] = OrderedDict()
        self._courier: Courier | None = None
        self._handling: set[asyncio.Future[None]] = set()
        self._closed = False

    @property
    def courier(self) -> Courier:
        if self._courier is None:
            raise RuntimeError("the bot has not started")
        return self._courier

    def start(self, courier: Courier) -> None:
        self._courier = courier

    async def close(self) -> None:
        """Tell later callers to wait, and give those being answered a moment to finish."""
        self._closed = True
        if self._handling:
            await asyncio.wait(self._handling, timeout=_GRACE)

    def command(
        self, name: str, description: str, handler: Handler[P], *args: P.args, **kwargs: P.kwargs
    ) -> app_commands.Command[Any, ..., None]:
        """A slash command with no options."""

        async def callback(interaction: discord.Interaction) -> None:
            await self.handle(interaction, handler, *args, **kwargs)

        return app_commands.Command(name=name, description=description, callback=callback)

    async def click(self, interaction: discord.Interaction) -> None:
        await self.handle(interaction, self._route)

    async def handle(
        self,
        interaction: discord.Interaction,
        handler: Handler[P],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        depot, user_id = self.courier.depot, interaction.user.id
        age = self._load.age(interaction.id)
        call = Call(interaction, Reply(interaction, depot.wire, depot.metrics, age), self.courier)
        self._handling.add(done := asyncio.get_running_loop().create_future())
        try:
            if age > DEFER_AFTER and not await self._is_alive(call.reply, age):
                return
            with depot.holds.answering(user_id):
                await self._answer(call, lambda call: handler(call, *args, **kwargs))
            if call.moved:
                # A move cannot be repeated, so nobody who is really playing meets the limit.
                self._allowances.pop(user_id, None)
            if not self._closed:
                with contextlib.suppress(CommitFailed, ReadFailed, Refusal):  # until the next click
                    await call.club.note_name(call.tables, call.person, interaction.guild_id)
        except WireError as error:
            log.warning("An answer did not reach Discord: %s", error)
        finally:
            call.reply.close()
            if call.reply.is_dead:
                self._load.died()
            else:  # Only a move is sure to be quick when all is well.
                self._load.waited(call.reply.waited if call.moved else age)
            self._handling.remove(done)
            done.set_result(None)

    async def _is_alive(self, reply: Reply, age: float) -> bool:
        """Discord decides. The maker of a dead one was told that it failed, so it must."""
        await reply.acknowledge()
        if age > DUE_WITHIN and not reply.is_dead:
            self._load.misjudged()
        return not reply.is_dead

    async def _answer(self, call: Call, handler: Handler[[]]) -> None:
        user_id = call.interaction.user.id
        if self._closed:
            await call.say("I am restarting. Your game is safe: try again in a moment.")
            return
        if not self._allows(user_id):
            await call.say("That is too many clicks at once. Wait a second, and try again.")
            return
        try:
            call.preferences = await call.club.preferences(user_id)
            await handler(call)
        except AlreadySeated as refusal:
            own = refusal.table_id and button("My hand", ids.make("hand", refusal.table_id))
            await call.say(str(refusal), *([own] if own else []))
        except Refusal as refusal:
            await call.say(str(refusal))
        except CommitFailed:  # One that is overdue may yet land.
            await call.say("The database is not answering, so that may not be saved. Try again.")
        except ReadFailed:
            await call.say("The database is not answering, so nothing changed. Try again shortly.")
        except WireError:
            raise
        except Exception:
            log.exception("An interaction could not be handled")
            await call.say(
                "Something went wrong on my side. Your game is safe: try `/hearts hand`."
            )

    async def _route(self, call: Call) -> None:
        data = dict(call.interaction.data or {})
        values = data.get("values")
        click = ids.Click.parse(
            str(data.get("custom_id")), tuple(values) if isinstance(values, list) else ()
        )
        route = self._routes.get(click.action)
        if route is None:
            raise ids.BadClick
        try:
            await route.handler(call, click)
        except TableFull as refusal:
            offer = button("New table", ids.make("rematch", click.table_id, "apart"), Style.PRIMARY)
            await call.say(f"{refusal} You can open another with the same rules.", offer)
        except (AlreadySeated, NotSeated, Unavailable):
            raise
        except Refusal as refusal:
            if not (route.on_panel and call.is_private and click.table_id):
                raise
            await call.show_panel(await call.look(click.table_id), Extras(str(refusal)))

    def _allows(self, user_id: int) -> bool:
        allowance = self._allowances.pop(user_id, None)
        allowance = allowance or Allowance(self._rate, self._rate * _BURST_SECONDS)
        self._allowances[user_id] = allowance
        if len(self._allowances) > _MOST_TRACKED:
            self._allowances.popitem(last=False)
        return allowance.take(self.courier.depot.clock.now())

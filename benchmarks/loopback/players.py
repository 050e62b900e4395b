"""A person who plays Hearts, at random, from their panel."""

import asyncio
import time
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from benchmarks.loopback import reading
from benchmarks.loopback.payloads import SELECT, Json
from benchmarks.loopback.people import Person, until
from benchmarks.loopback.state import State
from benchmarks.loopback.world import Channel, Message

_BUSY_WAIT = 5
_LONGEST_ABSENCE = 240


@dataclass
class Habits:
    think: float = 0
    """Seconds from seeing a turn to taking it."""
    patience: float = 60
    """Seconds of a still screen after which they press Refresh."""
    clumsiness: float = 0
    """The share of clicks that come with a second one, doubled or stale."""
    absence: float = 0
    """The share of turns with a clock on which they let it run out, though never two running."""


class Turn(NamedTuple):
    table: int
    position: tuple[int, int]
    is_pass: bool
    seen_at: float
    taken_at: float


class Player(Person):
    def __init__(
        self, discord: State, name: str, channel: Channel | None, habits: Habits, seed: int = 0
    ) -> None:
        super().__init__(discord, name, channel)
        self.habits, self._rng = habits, Random(seed)
        self.turns: list[Turn] = []
        self.clicked: set[str] = set()
        """The id of every card button and Pass button that they clicked."""
        self.extra_clicks = 0
        self.missed_turns = 0
        """Times that only pressing Refresh showed that it was their turn, or the game was over."""
        self.absences = 0
        self.endless_turns = 0
        """Times that they let a turn pass, and it was still theirs minutes later."""
        self._was_absent = False
        self._earlier: tuple[Message, Json] | None = None
        self._answered_ping: Message | None = None

    @property
    def panel(self) -> Message | None:
        """The lowest panel on their screen."""
        return reading.lowest(self.channel, self.user)

    @property
    def table(self) -> Message | None:
        """The lowest public table on their screen."""
        return reading.lowest(self.channel, None)

    async def next_turn(self, seconds: float = 20) -> Message:
        return await until(lambda: p if (p := self.panel) and reading.is_turn(p) else None, seconds)

    async def start(self, **options: object) -> None:
        """Run `/hearts start`, again and again for as long as the bot says that it is busy."""
        while True:
            interaction = await self.command("hearts start", **options)
            if not (interaction.original and reading.is_busy(interaction.original)):
                return
            await asyncio.sleep(_BUSY_WAIT * self._rng.uniform(0.5, 1.5))

    async def play_to_the_end(self) -> None:
        while not ((panel := self.panel) and reading.is_over(panel)):
            if self.channel.locked:
                await until(lambda: not self.channel.locked, 300)
            elif panel and reading.is_turn(panel):
                await (self._let_pass(panel) if self._drifts_off(panel) else self.take_turn())
            elif panel and reading.is_away(panel):
                await self.refresh()
                await asyncio.sleep(0.5)
            elif (ping := self._ping()) is not None:
                if (await self.click(ping, ping.controls[0])).acknowledged:
                    self._answered_ping = ping
                await self.wait_for_the_bot()
            elif not await self.look_up(self.habits.patience) and not self.channel.locked:
                await self.refresh()
                self.missed_turns += bool(
                    (panel := self.panel) and (reading.is_turn(panel) or reading.is_over(panel))
                )

    async def take_turn(self) -> None:
        """Think, then play a card or make a whole pass."""
        seen_at = time.monotonic()
        await asyncio.sleep(self.habits.think)
        if (panel := self.panel) and panel.button("Pass"):
            menu = next(control for control in panel.controls if control["type"] == SELECT)
            cards = self._rng.sample([option["value"] for option in menu["options"]], 3)
            await self.click(panel, menu, cards)
            await asyncio.sleep(self.habits.think / 3)
        if (panel := self.panel) and (moves := _moves(panel)):
            move, is_pass = self._rng.choice(moves), bool(panel.button("Pass"))
            where = reading.table_of(panel), reading.position_of(move)
            self.turns.append(Turn(*where, is_pass, seen_at, time.monotonic()))
            await self._move(panel, move, moves)
            if not ((panel := self.panel) and move in _moves(panel)):
                return
        await self.wait_for_the_bot()
        await self.look_up(0.5)  # It failed, and nobody tries again in no time.

    async def refresh(self) -> None:
        await self.wait_for_the_bot()
        if (panel := self.panel) and (button := panel.button("Refresh")):
            await self.click(panel, button)
        else:
            await self.command("hearts hand")

    async def wait_for_the_bot(self) -> None:
        """Discord shows whether a bot is online."""
        gateway = self.discord.gateway
        await until(lambda: gateway.is_connected(gateway.shard_of(self.channel.guild)), 300)

    def _drifts_off(self, panel: Message) -> bool:
        may = self.habits.absence and reading.has_clock(panel) and not self._was_absent
        self._was_absent = bool(may and self._rng.random() < self.habits.absence)
        return self._was_absent

    async def _let_pass(self, panel: Message) -> None:
        self.absences += 1
        turn = reading.decision(panel)
        try:
            async with asyncio.timeout(_LONGEST_ABSENCE):
                while self.panel and reading.decision(self.panel) == turn:
                    await self.look_up(_LONGEST_ABSENCE)
        except TimeoutError:
            self.endless_turns += 1

    def _watch(self, message: Message) -> None:
        if message.author.bot:  # or chat would keep them patient for ever
            super()._watch(message)

    async def _move(self, panel: Message, move: Json, moves: list[Json]) -> None:
        clicks, other = [(panel, move)], (panel, self._rng.choice(moves))
        if self._rng.random() < self.habits.clumsiness:
            # The same button again, another card at the same moment, or a card of the turn before.
            stale = self._earlier if self._earlier and not self._earlier[0].deleted else other
            clicks.insert(0, self._rng.choice([(panel, move), other, stale, stale]))
            self.extra_clicks += 1
        self._earlier = other
        self.clicked.update(control["custom_id"] for _, control in clicks)
        await asyncio.gather(*(self.click(*click) for click in clicks))

    def _ping(self) -> Message | None:
        ping = next((message for message in self.screen() if self.user.id in message.pinged), None)
        return None if ping is self._answered_ping else ping


def _moves(panel: Message) -> list[Json]:
    send = panel.button("Pass")
    return [send] if send and not send.get("disabled") else reading.playable(panel)

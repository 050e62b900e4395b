"""Asking a computer for a move, with a simpler one to fall back on."""

from __future__ import annotations

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Final

from bot import ai
from bot.engine import PASS_SIZE, Card, SeatView
from bot.metrics import Metrics

log = logging.getLogger(__name__)

QUICK_LEVELS: Final = ("easy", "normal")
"""These take far less than a millisecond, so they think on the event loop."""
OVERRUN: Final = 2.0
THINKING_SHARE: Final = 0.2
"""The part of one core that searching may use before it is given fewer deals."""
_BURST: Final = 0.5


def think_quickly(level: str, seed: int, view: SeatView) -> tuple[Card, ...]:
    """Always a legal move."""
    for candidate in dict.fromkeys((level, "easy")):
        try:
            return _choose(ai.computer(candidate, seed), view)
        except Exception:
            log.exception("The %s computer failed, so a simpler one makes this move", candidate)
    return view.hand[:PASS_SIZE] if view.is_passing else view.legal_cards[:1]


class Thinker:
    """Runs the slower levels, one at a time, off the event loop."""

    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="thinking")
        self._credit = _BURST
        self._credited_at = time.perf_counter()

    async def think(self, level: str, seed: int, view: SeatView) -> tuple[Card, ...]:
        """Always a legal move, within `OVERRUN` seconds."""
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(OVERRUN):
                return await loop.run_in_executor(self._thread, self._think, level, seed, view)
        except TimeoutError:
            log.warning("The %s computer overran, so a simpler one makes this move", level)
        except Exception:
            log.exception("The %s computer failed, so a simpler one makes this move", level)
        return think_quickly("normal", seed, view)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _think(self, level: str, seed: int, view: SeatView) -> tuple[Card, ...]:
        started = time.perf_counter()
        self._credit = min(_BURST, self._credit + (started - self._credited_at) * THINKING_SHARE)
        self._credited_at = started
        # Until the search is compiled, asking for it would mean waiting for the compiler.
        effort = min(1.0, max(0.0, 2 * self._credit / _BURST)) if ai.is_warm() else 0.0
        cards = _choose(ai.computer(level, seed, effort=effort), view)
        spent = time.perf_counter() - started
        self._credit = max(-_BURST, self._credit - spent)
        self._metrics.thinking_seconds.observe(spent)
        return cards


def _choose(player: ai.Player, view: SeatView) -> tuple[Card, ...]:
    if view.is_passing:
        cards = tuple(player.choose_pass(view))
        legal = len(cards) == len(set(cards).intersection(view.hand)) == PASS_SIZE
    else:
        cards = (player.choose_card(view),)
        legal = cards[0] in view.legal_cards
    if not legal:
        raise ValueError("it chose an illegal move")
    return cards

"""An interaction's token: how long it lives, and which frames its budget can carry."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final

from bot.chat.delivery.budgets import Window
from bot.chat.delivery.lane import Depot
from bot.tables import Alarm

_LIFE: Final = 14.5 * 60
_SKIPPED_FRAME_WAIT: Final = 3.0


class Token:
    def __init__(self, depot: Depot, secret: str) -> None:
        self.secret, self._depot = secret, depot
        self._expires_at = depot.clock.now() + _LIFE
        self._window = Window()
        self._later: Alarm | None = None
        self._owed = False
        """The next frame is not to be skipped for want of CPU."""
        self.spend()

    @property
    def is_alive(self) -> bool:
        return self._depot.clock.now() < self._expires_at

    def can_send(self, *, urgent: bool, reserve: int, then: Callable[[], None]) -> bool:
        """Whether a frame can go now and leave `reserve` requests. If not, `then` comes later."""
        budgets, now = self._depot.budgets, self._depot.clock.now()
        if not budgets.binding:
            return True
        free_at = self._window.free_at(0 if urgent else reserve)
        if free_at > now:
            self._wait(free_at, then)
        elif urgent or (not budgets.is_strained() and (self._owed or budgets.can_spare_a_frame())):
            self._owed = True
            return True
        elif self._later is None:
            self._wait(now + _SKIPPED_FRAME_WAIT, then)
        self._depot.metrics.frames_skipped.inc(not self._owed)
        return False

    def spend(self) -> None:
        self._window.spend(self._depot.clock.now())
        self._owed = False
        self.stop_waiting()

    def kill(self) -> None:
        self._expires_at = -math.inf

    def stop_waiting(self) -> None:
        if self._later is not None:
            self._later.cancel()
            self._later = None

    def _wait(self, until: float, then: Callable[[], None]) -> None:
        def ring() -> None:
            self._later, self._owed = None, True
            then()

        self.stop_waiting()
        self._later = Alarm(self._depot.clock, ring)
        self._later.set(until)

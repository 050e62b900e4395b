"""What we know of a channel that has a table in it: its budget, and how fast it scrolls."""

from __future__ import annotations

import asyncio
import math
from collections import deque
from typing import Final

from bot.chat.delivery.budgets import Window

PANEL_BURIED_UNDER: Final = 3
TABLE_BURIED_UNDER: Final = 25
"""People's messages only, or the tables of one channel would bury each other for ever."""


class Channel:
    __slots__ = (
        "__weakref__",
        "_latest",
        "chatter",
        "check",
        "follow_ups_from",
        "id",
        "is_private_thread",
        "is_shut",
        "window",
    )

    def __init__(self, channel_id: int) -> None:
        self.id = channel_id
        self.window = Window()
        self.chatter = 0
        self.follow_ups_from = -math.inf
        """When Discord will take follow-ups here again. All tokens share a limit on them."""
        self.check: tuple[str, asyncio.Future[int]] | None = None
        """While it is being checked: a thread's name, and the id of the line that announces it."""
        self.is_private_thread = False
        self.is_shut = False
        """Discord has said that the bot cannot see it."""
        self._latest: deque[int] = deque(maxlen=4 * PANEL_BURIED_UNDER)

    def saw(self, message_id: int, *, ours: bool) -> None:
        self._latest.append(message_id)
        self.chatter += not ours

    def announced(self, thread_name: str, message_id: int) -> None:
        if self.check is not None and self.check[0] == thread_name and not self.check[1].done():
            self.check[1].set_result(message_id)

    def lost(self, message_id: int) -> None:
        if message_id in self._latest:
            self._latest.remove(message_id)

    def has_buried(self, message_id: int) -> bool:
        # Ids rise with time.
        return sum(later > message_id for later in self._latest) >= PANEL_BURIED_UNDER

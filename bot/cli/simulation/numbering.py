"""Numbers controls by what they are, where Discord numbers them by place.

The demo's page ties focus, a dropdown's choices and a click to that number. So focus stays on a
button while the hand above it shrinks, and a late click cannot land on another card.
"""

from __future__ import annotations

from collections import defaultdict
from zlib import crc32

from bot.cli.simulation.messages import Component, Message


class Numbering:
    def __init__(self) -> None:
        self._retired: defaultdict[int, set[int]] = defaultdict(set)

    def number(self, message: Message) -> None:
        """Set the `id` of each control, in the message that the simulated Discord holds."""
        taken = set(self._retired.get(message.id, ()))
        for control in (*message.buttons, *message.dropdowns):
            number = crc32(_identity(control).encode()) % 2**30 + 100
            while number in taken:
                number += 1
            taken.add(number)
            control["id"] = number

    def retire(self, message_id: int, number: int) -> None:
        """Never again use the number of a dropdown in which somebody has chosen.

        The page would show that choice under it for ever, whatever the bot had made of it.
        """
        self._retired[message_id].add(number)


def _identity(control: Component) -> str:
    if "style" in control:
        return repr((control.get("label"), control.get("emoji")))
    return repr((control["custom_id"], control.get("options"), control.get("default_values")))

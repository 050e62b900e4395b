"""What the computer levels are called inside a sentence."""

from __future__ import annotations

from typing import Final

from bot.text.language import mark
from bot.text.reader import Reader

_NAMES: Final = {mark("easy"), mark("normal"), mark("hard"), mark("expert")}


def level_name(reader: Reader, level: str) -> str:
    return reader.say(level) if level in _NAMES else level

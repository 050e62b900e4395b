"""Why something was refused, in words."""

from __future__ import annotations

from bot.tables import Refusal
from bot.text import Reader


def explain(reader: Reader, refusal: Refusal) -> str:
    return str(refusal)

"""Computer players. Each is given a `SeatView` and nothing else.

`hard`, `expert` and `rank` need NumPy, which is imported only when one of them is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from bot.ai.easy import Easy
from bot.ai.normal import Normal
from bot.ai.player import Player

if TYPE_CHECKING:
    from bot.ai.strong import Estimate, SearchUnavailable, can_search, is_warm, rank, warm_up

__all__ = [
    "LEVELS",
    "Estimate",
    "Player",
    "SearchUnavailable",
    "can_search",
    "computer",
    "is_warm",
    "rank",
    "warm_up",
]

LEVELS: tuple[str, ...] = ("easy", "normal", "hard", "expert")


def computer(level: str, seed: int = 0, *, effort: float = 1.0) -> Player:
    """A player whose choices depend only on these arguments and the view. Cheap to call.

    `effort`, from 0 to 1, scales how many deals `expert` samples. Other levels ignore it.
    """
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r}: choose from {', '.join(LEVELS)}")
    if not 0 <= effort <= 1:
        raise ValueError(f"effort must be from 0 to 1, not {effort!r}")
    if level == "easy":
        return Easy(seed)
    if level == "normal":
        return Normal()
    from bot.ai.strong import Expert, Hard

    return Hard(seed) if level == "hard" else Expert(seed, effort)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("bot.ai.strong"), name)

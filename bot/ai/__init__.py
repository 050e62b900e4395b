"""Computer players. Each is given a `SeatView` and nothing else."""

from bot.ai.easy import Easy
from bot.ai.normal import Normal
from bot.ai.player import Player

__all__ = ["LEVELS", "Player", "computer", "warm_up"]

LEVELS: tuple[str, ...] = ("easy", "normal")


def computer(level: str, seed: int = 0, *, effort: float = 1.0) -> Player:
    """A player whose choices depend only on these arguments and the view. Cheap to call.

    `effort`, from 0 to 1, scales how many deals `expert` samples. Other levels ignore it.
    """
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r}: choose from {', '.join(LEVELS)}")
    if not 0 <= effort <= 1:
        raise ValueError(f"effort must be from 0 to 1, not {effort!r}")
    return Easy(seed) if level == "easy" else Normal()


def warm_up() -> None:
    """Do any slow loading now, so that no move waits for it. Blocking and thread-safe."""

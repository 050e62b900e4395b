"""From a name on the command line to a player whose CPU is counted."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pkgutil import resolve_name
from typing import Final, TypeVar

from bot import ai
from bot.ai import LEVELS, Player, computer
from bot.ai.sparring import RandomPlayer, Shooter
from bot.engine import Card, SeatView

Factory = Callable[..., Player]
_Choice = TypeVar("_Choice")

_SPARRING: Final[dict[str, Factory]] = {"random": RandomPlayer, "shooter": Shooter}


class ArenaError(ValueError):
    """A player that cannot be loaded or that breaks the rules. The message is one line."""


@cache
def find_entrant(name: str) -> Factory:
    """What makes the named player, given `seed`. Any slow loading is done here, off the clock."""
    if name in LEVELS:
        if name == "expert":
            ai.warm_up()
        elif name == "hard":
            with suppress(RuntimeError):  # Compiled code only makes it quicker.
                ai.warm_up()
        return partial(computer, name)
    if name in _SPARRING:
        return _SPARRING[name]
    if ":" not in name:
        known = ", ".join((*LEVELS, *_SPARRING))
        raise ArenaError(f"unknown player {name!r}: choose from {known}, or give module:factory")
    try:
        factory: Factory = resolve_name(name)
    except Exception as error:  # Importing runs somebody else's code.
        raise ArenaError(f"cannot load {name}: {error!r}") from error
    if not callable(factory):
        raise ArenaError(f"{name} is not a factory: it must take `seed` and return a player")
    return factory


class Entrant:
    """A player in one seat. Its moves are timed, and its faults are put under its name."""

    def __init__(self, name: str, seed: int) -> None:
        self.name = name
        self.moves = 0
        self.seconds = 0.0
        factory = find_entrant(name)
        try:
            self._player = factory(seed=seed)
        except Exception as error:
            raise ArenaError(f"{name}(seed={seed}) failed: {error!r}") from error

    def choose_pass(self, view: SeatView) -> tuple[Card, ...]:
        return self._ask(lambda: tuple(self._player.choose_pass(view)))

    def choose_card(self, view: SeatView) -> Card:
        return self._ask(lambda: self._player.choose_card(view))

    def __str__(self) -> str:
        return self.name

    def _ask(self, choose: Callable[[], _Choice]) -> _Choice:
        started = time.process_time()
        try:
            return choose()
        except Exception as error:
            raise ArenaError(f"{self.name} failed to choose: {error!r}") from error
        finally:
            self.seconds += time.process_time() - started
            self.moves += 1

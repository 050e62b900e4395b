"""What every player is, and the randomness that one may use."""

from random import Random
from typing import Protocol

from bot.engine import Card, SeatView, format_cards


class Player(Protocol):
    """Anything that can hold a seat."""

    def choose_pass(self, view: SeatView) -> tuple[Card, ...]:
        """Three cards from `view.hand`."""

    def choose_card(self, view: SeatView) -> Card:
        """One of `view.legal_cards`."""


def dice(seed: int, view: SeatView) -> Random:
    """Randomness fixed by the seed and the position, so that a choice survives a restart."""
    return Random(f"{seed} {view.number} {view.cards_played} {format_cards(view.hand)}")


def playable(view: SeatView) -> tuple[Card, ...]:
    """The legal cards of a seat that is on turn."""
    if not view.legal_cards:
        raise ValueError(f"seat {view.seat} is not on turn, so it has no card to choose")
    return view.legal_cards


def passable(view: SeatView) -> tuple[Card, ...]:
    """The hand of a seat that has still to pass."""
    if view.seat not in view.to_pass:
        raise ValueError(f"seat {view.seat} has no pass to make")
    return view.hand

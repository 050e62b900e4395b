"""Reading the cards that people type."""

from __future__ import annotations

from bot.engine import DECK, Card
from bot.tables import Refusal


def read_card(typed: str) -> Card:
    """Notation, or the name that autocomplete shows."""
    for card in DECK:
        if card.name == typed.strip().lower().removeprefix("the "):
            return card
    try:
        return Card.parse(typed)
    except ValueError:
        raise Refusal("That is not a card. Write a rank and a suit, such as QS or 10D.") from None

"""The network's opinion of the cards that the seat on turn may choose."""

from __future__ import annotations

from bot.ai.strong.bits import count, lowest, nth
from bot.ai.strong.features import describe_card, describe_position
from bot.ai.strong.network import (
    CARD_FEATURES,
    CONTEXT,
    CONTEXT_AT,
    SCORE_AT,
    Floats,
    run_card,
    run_position,
)
from bot.ai.strong.state import State


def score_cards(state: State, cards: int, weights: Floats, position: Floats, rows: Floats) -> None:
    """Fill in the position's row, and one of `rows` for each of `cards`, lowest first."""
    describe_position(state, position)
    run_position(weights, position)
    for place in range(count(cards)):
        row = rows[place]
        describe_card(state, lowest(cards), row)
        for unit in range(CONTEXT):
            row[CARD_FEATURES + unit] = position[CONTEXT_AT + unit]
        run_card(weights, row)
        cards &= cards - 1


def favourite(state: State, cards: int, weights: Floats, position: Floats, rows: Floats) -> int:
    """The one of `cards` with the best score."""
    best = 0
    if count(cards) > 1:
        score_cards(state, cards, weights, position, rows)
        for place in range(1, count(cards)):
            if rows[place, SCORE_AT] > rows[best, SCORE_AT]:
                best = place
    return nth(cards, best)

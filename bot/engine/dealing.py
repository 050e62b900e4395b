"""Shuffling and cutting. The caller brings the randomness."""

from __future__ import annotations

from random import Random

from bot.engine.cards import Card
from bot.engine.rules import Rules


def deal(rules: Rules, rng: Random) -> tuple[tuple[Card, ...], ...]:
    """Hands by seat, from a shuffled deck."""
    cards = list(rules.deck)
    rng.shuffle(cards)
    return tuple(tuple(cards[seat :: rules.players]) for seat in range(rules.players))


def cut_for_dealer(rules: Rules, rng: Random) -> int:
    """The seat that cuts the lowest card. Suits settle a tie."""
    cuts = rng.sample(rules.deck, rules.players)
    return cuts.index(min(cuts, key=lambda card: (card.rank, card.suit)))

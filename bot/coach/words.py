"""Cards and counts in plain words."""

from collections.abc import Sequence

from bot.engine import Suit


def one(suit: Suit) -> str:
    """A card of the suit: `club`."""
    return suit.plural.removesuffix("s")


def several(number: int, suit: Suit) -> str:
    """`no clubs`, `1 club`, `3 clubs`."""
    return f"{number or 'no'} {one(suit) if number == 1 else suit.plural}"


def listed(words: Sequence[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))

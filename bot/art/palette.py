"""The colours that pictures share."""

from typing import Final

from bot.engine import Suit

Colour = tuple[int, int, int]

BLACK: Final = (0, 0, 0)
WHITE: Final = (255, 255, 255)
NIGHT: Final = (17, 22, 36)
SLATE: Final = (31, 39, 59)
RULE: Final = (56, 66, 92)
MIST: Final = (172, 184, 208)
GOLD: Final = (255, 205, 84)
ROSE: Final = (255, 134, 134)
MINT: Final = (124, 228, 180)

# The red leans to orange and the green to blue, which keeps them apart in red-green blindness.
SUIT_INK: Final = {
    Suit.CLUBS: (0, 134, 112),
    Suit.DIAMONDS: (24, 84, 232),
    Suit.SPADES: (16, 16, 24),
    Suit.HEARTS: (226, 32, 28),
}


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that is `share` of the way from `first` to `second`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue

"""What a hint says, before it is put into anybody's words."""

from enum import Enum, auto
from typing import NamedTuple

from bot.engine import Card, Suit


class Fact(Enum):
    """Each is one whole sentence in `wording`."""

    # A pass
    NO_GUARDS = auto()
    FEW_GUARDS = auto()
    KEEPS_HIGH_CARDS = auto()
    EMPTIES_SUITS = auto()
    PASSES_HIGHEST = auto()
    CUTS_SUIT = auto()
    # Any play
    ONLY_CARD = auto()
    SCORES_SETTLED = auto()
    # A lead
    HUNTS_QUEEN = auto()
    SURE_LOSER = auto()
    LAST_OF_SUIT = auto()
    FRESH_SUIT = auto()
    # A lead, or overtaking
    WINS_JACK = auto()
    WIN_STOPS_MOON = auto()
    SURE_WIN_KEEPS_MOON = auto()
    SURE_WINNER = auto()
    MAY_BE_OVERTAKEN = auto()
    # Overtaking
    LAST_TO_CLEAN_TRICK = auto()
    CHEAP_FIRST_TRICK = auto()
    FORCED_SPENDS_HIGHEST = auto()
    FORCED_PLAYS_LOWEST = auto()
    FORCED_KEEPS_HIGHEST = auto()
    WIN_KEEPS_MOON = auto()
    NO_VOIDS_SHOWN = auto()
    # Ducking
    DUCKS_WITH_PENALTY = auto()
    HIGHEST_LOSER = auto()
    STAYS_UNDER = auto()
    # A discard
    DISCARDS_PENALTY = auto()
    DISCARD_STOPS_MOON = auto()
    DISCARDS_HIGH_SPADE = auto()
    DISCARD_EMPTIES_SUIT = auto()
    DISCARDS_HIGHEST = auto()
    DISCARDS_HEART = auto()
    DISCARD_SHORTENS_SUIT = auto()


class Reason(NamedTuple):
    """A fact, with the cards, suits and numbers that it is about."""

    fact: Fact
    cards: tuple[Card, ...] = ()
    """The seat's own."""
    suits: tuple[Suit, ...] = ()
    n: int = 0
    best: Card | None = None
    """The card that is winning the trick."""
    kept: int = 0
    """How many of a suit are left, after the pass or the play."""


class Advice(NamedTuple):
    """Three cards to pass or one to play, and a reason that is true of the position."""

    cards: tuple[Card, ...]
    reason: Reason
    by_expert: bool
    """False if `hard` chose, for want of the search."""

"""How a card is written: as our own emoji, as text, or in words."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterable, Mapping
from typing import Final

from bot.art import DECK_VERSION
from bot.chat.components import TEXT, Component, Screen, walk
from bot.engine import DECK, Card, Suit

EMOJI_NAMES: Final[Mapping[str, Card | Suit]] = {
    **{f"{card}_{DECK_VERSION}": card for card in DECK},
    **{f"{suit.plural}_{DECK_VERSION}": suit for suit in Suit},
}
_EMOJI: Final = re.compile(r"<:(\w+):\d+>")
# Asks for the symbol in the colour of the text. As emojis, ♠ and ♣ are black on the dark theme.
_AS_TEXT: Final = "\ufe0e"


class Faces:
    """Cards as text, which needs nothing from Discord."""

    words = False
    stop = ""
    """Ends a line. After a card's picture, a full stop looks like dirt."""

    def card(self, card: Card) -> str:
        # Discord leaves what is in code marks alone, and it looks like a card.
        return f"`{label(card)}`"

    def suit(self, suit: Suit) -> str:
        return f"**{suit.plural.capitalize()}**"

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.card, cards))

    def label(self, card: Card) -> str | None:
        """For a button, beside `emoji`."""
        return label(card)

    def emoji(self, card: Card) -> Component | None:
        return None


class EmojiFaces(Faces):
    def __init__(self, ids: Mapping[str, int]) -> None:
        self._written = {face: f"<:{name}:{ids[name]}>" for name, face in EMOJI_NAMES.items()}
        self._emojis = {
            face: {"name": name, "id": str(ids[name])} for name, face in EMOJI_NAMES.items()
        }

    def card(self, card: Card) -> str:
        return self._written[card]

    def suit(self, suit: Suit) -> str:
        return self._written[suit]

    def label(self, card: Card) -> str | None:
        return None

    def emoji(self, card: Card) -> Component | None:
        return self._emojis[card]


class WordFaces(Faces):
    """For screen readers."""

    words = True
    stop = "."

    def card(self, card: Card) -> str:
        return f"the {card.name}"

    def suit(self, suit: Suit) -> str:
        return f"{suit.plural.capitalize()}:"

    def cards(self, cards: Iterable[Card]) -> str:
        return listed([self.card(card) for card in cards])

    def label(self, card: Card) -> str | None:
        return card.name


PLAIN: Final = Faces()
WORDS: Final = WordFaces()


class Deck:
    """The faces in use, which change when the emojis arrive or are lost."""

    def __init__(self) -> None:
        self.best: Faces = PLAIN

    def faces(self, words: bool = False) -> Faces:
        return WORDS if words else self.best


def label(card: Card) -> str:
    return f"{card.rank_label}{card.suit.symbol}{_AS_TEXT}"


def listed(items: list[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def ranks_in_words(cards: Iterable[Card]) -> str:
    return listed([card.name.split()[0] for card in cards])


def without_emojis(screen: Screen) -> Screen:
    """The same screen in text, for when Discord no longer knows our emojis."""
    components = copy.deepcopy(screen.components)
    for part in walk(components):
        if part.get("type") == TEXT:
            part["content"] = _EMOJI.sub(_as_text, part["content"])
        elif isinstance(face := EMOJI_NAMES.get(part.get("emoji", {}).get("name")), Card):
            del part["emoji"]
            part.setdefault("label", label(face))
    return screen._replace(components=components)


def _as_text(match: re.Match[str]) -> str:
    face = EMOJI_NAMES.get(match[1])
    if face is None:
        return match[0]
    return PLAIN.card(face) if isinstance(face, Card) else PLAIN.suit(face)

"""A seat's cards: as text, as buttons, as dropdowns, and the memory aid."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat import ids
from bot.chat.components import Component, Style, button, option, row, rows, select
from bot.chat.views.phrases import listed
from bot.club import Preferences
from bot.engine import PASS_SIZE, QUEEN_OF_SPADES, Card, SeatView, Suit
from bot.tables import PlayerView
from bot.text import Reader

_SUITS = {suit.letter: suit for suit in Suit}


def by_suit(cards: Sequence[Card], preferences: Preferences) -> list[list[Card]]:
    suits = (_SUITS[letter] for letter in preferences.suit_order)
    return [held for suit in suits if (held := [card for card in cards if card.suit is suit])]


def written(
    view: SeatView, reader: Reader, preferences: Preferences, *, large: bool = False
) -> str:
    suits = by_suit(view.hand, preferences)
    if reader.words:
        told = (f"{reader.suit(held[0].suit)} {reader.ranks(held)}." for held in suits)
        return " ".join(("Your hand.", *told))
    if large:
        size = "" if not reader.emojis else "## "
        return "\n".join(size + reader.cards(held) for held in suits)
    if not reader.emojis:
        return "Hand: " + " ".join(map(reader.cards, suits))
    # Ranks in text, since the buttons already show the reader.
    parts = [
        " ".join((reader.suit(held[0].suit), *(card.rank_label for card in held))) for held in suits
    ]
    # Left to itself, a phone would wrap a long line inside a suit.
    lines = (parts,) if len(view.hand) + len(suits) <= 13 else (parts[:2], parts[2:])
    return "\n".join("\u2002 ".join(line) for line in lines if line)


def pass_controls(
    player: PlayerView, view: SeatView, reader: Reader, preferences: Preferences
) -> list[Component | None]:
    table = player.table
    choices = [
        _option(card, reader, chosen=card in player.picked)
        for held in by_suit(view.hand, preferences)
        for card in held
    ]
    send = ids.make("pass", table.id, table.position, ".".join(map(str, player.picked)))
    pick = ids.make("pick", table.id, table.position)
    return [
        select(pick, "Choose three cards to pass", choices, PASS_SIZE, PASS_SIZE),
        row(button("Pass", send, Style.PRIMARY, disabled=not player.picked)),
    ]


def play_controls(
    player: PlayerView,
    view: SeatView,
    reader: Reader,
    preferences: Preferences,
    chosen: Card | None,
) -> list[Component | None]:
    table = player.table
    legal = view.legal_cards if player.is_awaited else ()
    if preferences.style == "dropdown":
        choices = [_option(card, reader) for held in by_suit(legal, preferences) for card in held]
        menu = ids.make("choose", table.id, table.position)
        return [select(menu, "Choose a card to play", choices)] if choices else []

    one_tap = preferences.style == "tap"
    play, lift = (ids.make(action, table.id, table.position) for action in ("play", "lift"))
    fresh = () if view.tricks else view.received

    def card_button(card: Card) -> Component:
        playable, label = card in legal, reader.label(card)
        style = Style.SUCCESS if card in fresh else Style.PRIMARY if playable else Style.PLAIN
        if card is chosen:
            label = f"{label}, chosen" if reader.words else f"✓ {label or ''}".strip()
        custom_id = f"{play if one_tap or card is chosen else lift}:{card}"
        return button(label, custom_id, style, emoji=reader.emoji(card), disabled=not playable)

    # A screen reader would have to step through every disabled button.
    suits = by_suit(legal if reader.words else view.hand, preferences)
    controls = [part for held in suits for part in rows([*map(card_button, held)])]
    if chosen is not None:
        confirm = ids.make("confirm", table.id, chosen, table.position)
        controls.append(row(button("Play", confirm, Style.SUCCESS)))
    return controls


def memory_aid(
    view: SeatView, names: Sequence[str], reader: Reader, preferences: Preferences
) -> str:
    """Only what this seat has seen."""
    played = sorted(play.card for play in view.plays)
    unseen = view.unseen
    lines = ["**Cards that have gone**"]
    for suit in (_SUITS[letter] for letter in preferences.suit_order):
        gone = [card for card in played if card.suit is suit]
        ranks = reader.ranks(gone) if reader.words else " ".join(card.rank_label for card in gone)
        out = sum(card.suit is suit for card in unseen)
        rest = f". Others hold {out}." if reader.words else f" · {out} unseen"
        lines.append(f"{reader.suit(suit)} {ranks or 'none'}{rest}")
    lines.append(_queen(view, names))
    voids = [
        f"{names[seat]} in {listed([suit.plural for suit in suits])}"
        for seat in range(len(names))
        if seat != view.seat and (suits := view.voids(seat))
    ]
    lines.append(f"Shown void: {'; '.join(voids)}." if voids else "Nobody else has shown void.")
    if view.passed:
        lines.append(f"You passed {reader.cards(view.passed)} to {names[view.passes_to]}.")
    return "\n".join(lines)


def _queen(view: SeatView, names: Sequence[str]) -> str:
    for trick in view.tricks:
        if QUEEN_OF_SPADES in trick.cards:
            return f"The queen has gone: {names[trick.winner]} took her."
    if QUEEN_OF_SPADES in view.trick.cards:
        return "The queen is in this trick."
    return (
        "You hold the queen." if QUEEN_OF_SPADES in view.hand else "The queen has not been played."
    )


def _option(card: Card, reader: Reader, *, chosen: bool = False) -> Component:
    return option(card.name.capitalize(), card, chosen=chosen, emoji=reader.emoji(card))

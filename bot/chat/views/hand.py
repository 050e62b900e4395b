"""A seat's cards: as text, as buttons, as dropdowns, and the memory aid."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat import ids
from bot.chat.components import Component, Style, button, option, row, rows, select
from bot.chat.names import Seats
from bot.club import Preferences
from bot.engine import PASS_SIZE, QUEEN_OF_SPADES, Card, SeatView, Suit
from bot.tables import PlayerView
from bot.text import Reader, mark

_SUITS = {suit.letter: suit for suit in Suit}


def by_suit(cards: Sequence[Card], preferences: Preferences) -> list[list[Card]]:
    suits = (_SUITS[letter] for letter in preferences.suit_order)
    return [held for suit in suits if (held := [card for card in cards if card.suit is suit])]


def written(
    reader: Reader, view: SeatView, preferences: Preferences, *, large: bool = False
) -> str:
    suits = by_suit(view.hand, preferences)
    if reader.words:
        return " ".join((reader.say("Your hand."), *spoken(reader, suits)))
    if large:
        size = "" if not reader.emojis else "## "
        return "\n".join(size + reader.cards(held) for held in suits)
    if not reader.emojis:
        return reader.say("Hand: {cards}", cards=" ".join(map(reader.cards, suits)))
    # Ranks in text, since the buttons already show the reader.
    parts = [
        " ".join((reader.suit(held[0].suit), *(card.rank_label for card in held))) for held in suits
    ]
    # Left to itself, a phone would wrap a long line inside a suit.
    lines = (parts,) if len(view.hand) + len(suits) <= 13 else (parts[:2], parts[2:])
    return "\n".join("\u2002 ".join(line) for line in lines if line)


def spoken(reader: Reader, suits: Sequence[Sequence[Card]]) -> list[str]:
    return [f"{reader.suit(held[0].suit)} {reader.ranks(held)}{reader.stop}" for held in suits]


def as_label(name: str) -> str:
    """A card's or a suit's name, standing alone."""
    return name[:1].upper() + name[1:]


def pass_controls(
    reader: Reader, player: PlayerView, view: SeatView, preferences: Preferences
) -> list[Component | None]:
    table = player.table
    choices = [
        _option(reader, card, chosen=card in player.picked)
        for held in by_suit(view.hand, preferences)
        for card in held
    ]
    send = ids.make("pass", table.id, table.position, ".".join(map(str, player.picked)))
    pick = ids.make("pick", table.id, table.position)
    return [
        select(pick, reader.say("Choose three cards to pass"), choices, PASS_SIZE, PASS_SIZE),
        row(
            button(reader.say_as("button", "Pass"), send, Style.PRIMARY, disabled=not player.picked)
        ),
    ]


def play_controls(
    reader: Reader,
    player: PlayerView,
    view: SeatView,
    preferences: Preferences,
    chosen: Card | None,
) -> list[Component | None]:
    table = player.table
    legal = view.legal_cards if player.is_awaited else ()
    if preferences.style == "dropdown":
        choices = [_option(reader, card) for held in by_suit(legal, preferences) for card in held]
        menu = ids.make("choose", table.id, table.position)
        return [select(menu, reader.say("Choose a card to play"), choices)] if choices else []

    one_tap = preferences.style == "tap"
    play, lift = (ids.make(action, table.id, table.position) for action in ("play", "lift"))
    fresh = () if view.tricks else view.received

    def card_button(card: Card) -> Component:
        playable, label = card in legal, reader.label(card)
        style = Style.SUCCESS if card in fresh else Style.PRIMARY if playable else Style.PLAIN
        if card is chosen:
            label = (
                reader.say("{card}, chosen", card=label)
                if reader.words
                else f"✓ {label or ''}".strip()
            )
        custom_id = f"{play if one_tap or card is chosen else lift}:{card}"
        return button(label, custom_id, style, emoji=reader.emoji(card), disabled=not playable)

    # A screen reader would have to step through every disabled button.
    suits = by_suit(legal if reader.words else view.hand, preferences)
    controls = [part for held in suits for part in rows([*map(card_button, held)])]
    if chosen is not None:
        confirm = ids.make("confirm", table.id, chosen, table.position)
        controls.append(row(button(reader.say_as("button", "Play"), confirm, Style.SUCCESS)))
    return controls


def own_pass(reader: Reader, view: SeatView, seats: Seats) -> str:
    cards = reader.cards(view.passed)
    return reader.say("You passed {cards} to {name}.", cards=cards, name=seats[view.passes_to])


def memory_aid(reader: Reader, view: SeatView, seats: Seats, preferences: Preferences) -> str:
    """Only what this seat has seen."""
    played = sorted(play.card for play in view.plays)
    unseen = view.unseen
    lines = [reader.say("**Cards that have gone**")]
    for suit in (_SUITS[letter] for letter in preferences.suit_order):
        gone = [card for card in played if card.suit is suit]
        ranks = reader.ranks(gone) if reader.words else " ".join(card.rank_label for card in gone)
        ranks = ranks or reader.say_as("cards of a suit", "none")
        out = sum(card.suit is suit for card in unseen)
        if reader.words:
            rest = f"{reader.stop} " + reader.say_n("Others hold {n}.", "Others hold {n}.", out)
        else:
            rest = " · " + reader.say_n("{n} unseen", "{n} unseen", out)
        lines.append(f"{reader.suit(suit)} {ranks}{rest}")
    lines += [_queen(reader, view, seats), _voids(reader, view, seats)]
    if view.passed:
        lines.append(own_pass(reader, view, seats))
    return "\n".join(lines)


def _queen(reader: Reader, view: SeatView, seats: Seats) -> str:
    for trick in view.tricks:
        if QUEEN_OF_SPADES in trick.cards:
            own = mark("The queen has gone: You took her.")
            return seats.about(trick.winner, own, mark("The queen has gone: {name} took her."))
    if QUEEN_OF_SPADES in view.trick.cards:
        return reader.say("The queen is in this trick.")
    if QUEEN_OF_SPADES in view.hand:
        return reader.say("You hold the queen.")
    return reader.say("The queen has not been played.")


def _voids(reader: Reader, view: SeatView, seats: Seats) -> str:
    voids = [
        reader.say_as("void", "{name} in {suits}", name=name, suits=reader.listed(suits))
        for seat, name in enumerate(seats)
        if seat != view.seat and (suits := [*map(reader.suit_name, view.voids(seat))])
    ]
    if not voids:
        return reader.say("Nobody else has shown void.")
    return reader.say("Shown void: {voids}.", voids="; ".join(voids))


def _option(reader: Reader, card: Card, *, chosen: bool = False) -> Component:
    return option(as_label(reader.card_name(card)), card, chosen=chosen, emoji=reader.emoji(card))

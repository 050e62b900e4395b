"""Pages that can stand in a panel's place: More, the rules, and a person's settings."""

from __future__ import annotations

from itertools import permutations
from typing import Final

from bot.chat import ids, names
from bot.chat.components import (
    Accent,
    Component,
    Screen,
    Style,
    button,
    option,
    row,
    rows,
    screen,
    select,
    text,
)
from bot.chat.views.lobby import withdraw_vote
from bot.chat.views.phrases import absences
from bot.chat.views.rules import in_force
from bot.chat.views.table import requests
from bot.club import Preferences
from bot.engine import Suit
from bot.tables import Format, Options, PlayerView
from bot.text import Reader

_STYLES: Final = {
    "tap": ("Play by one tap", "The quickest"),
    "confirm": ("Play by tap, then confirm", "Tap the card again, or press Play"),
    "dropdown": ("Play from a dropdown", "It lists only your legal cards"),
}
_NAMES: Final = {
    "style": "How you play a card",
    "words": "Pictures or words",
    "pings": "Pings",
    "auto_play": "Forced cards",
    "suit_order": "Suit order",
}
_SWITCHES: Final = {
    "words": {
        False: ("Cards as pictures", None),
        True: ("Words mode", "For screen readers: full sentences, and no pictures"),
    },
    "pings": {
        True: ("Pings on", "Once, when the table has been waiting for you"),
        False: ("Pings off", None),
    },
    "auto_play": {
        False: ("I play every card myself", None),
        True: ("Play a forced card for me", "When only one card is legal"),
    },
}


def more_page(player: PlayerView, notice: str | None) -> Screen:
    table, me = player.table, player.me
    hosting = me is table.host
    people = names.people(table)
    idle = [
        button(f"Mark {people[human.id]} away", ids.make("away", table.id, human.seat or 0))
        for human in table.awaited
        if table.can_mark_away and human is not me
    ]
    can_pause = hosting and not table.paused and table.format.can_pause
    return screen(
        text("### Paused" if table.paused else "### More", notice, *absences(table, me.id)),
        row(
            back(table.id),
            button("Rules", ids.make("page", table.id, "rules")),
            button("Settings", ids.make("page", table.id, "settings")),
            button("Help", ids.make("help", table.id)),
        ),
        *(requests(table) if hosting else ()),
        *rows(idle),
        row(withdraw_vote(player)),
        row(
            button("Pause", ids.make("pause", table.id)) if can_pause else None,
            button("Leave", ids.make("leave", table.id)) if len(table.playing) > 1 else None,
            button("End the game", ids.make("quit", table.id), Style.DANGER),
        ),
        accent=Accent.QUIET,
    )


def rules_page(options: Options, format: Format, reader: Reader, table_id: int = 0) -> Screen:
    rules = in_force(options, reader, daily=format.set_deal)
    return screen(text(rules), row(back(table_id)), accent=Accent.QUIET)


def settings_page(preferences: Preferences, table_id: int = 0) -> Screen:
    """`table_id` is that of the panel which it stands in, if it does."""

    def picker(field: str, choices: list[Component]) -> Component | None:
        return select(ids.make("prefer", table_id, field), _NAMES[field], choices)

    def orders() -> list[Component]:
        found = {"".join(s.letter for s in order): order for order in permutations(Suit)}
        return [
            option(
                ", ".join(suit.plural for suit in order).capitalize(),
                letters,
                chosen=letters == preferences.suit_order,
            )
            for letters, order in found.items()
        ]

    styles = [
        option(name, style, note, chosen=style == preferences.style)
        for style, (name, note) in _STYLES.items()
    ]
    switches = [
        picker(
            field,
            [
                option(
                    name,
                    "on" if value else "off",
                    note,
                    chosen=value == getattr(preferences, field),
                )
                for value, (name, note) in choices.items()
            ],
        )
        for field, choices in _SWITCHES.items()
    ]
    return screen(
        text("### Your settings", "They are saved as you choose, and follow you to every table."),
        picker("style", styles),
        *switches,
        picker("suit_order", orders()),
        row(back(table_id)),
        accent=Accent.QUIET,
    )


def back(table_id: int) -> Component | None:
    return button("Back", ids.make("refresh", table_id), Style.PRIMARY) if table_id else None

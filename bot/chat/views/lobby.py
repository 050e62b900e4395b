"""The lobby, and the host's page of house rules."""

from __future__ import annotations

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
    screen,
    select,
    text,
)
from bot.chat.faces import listed
from bot.chat.views import rules as rule_words
from bot.chat.views.phrases import CLOCK_NAMES
from bot.engine import Rules
from bot.tables import CLOCKS, LEVELS, Kind, PlayerView, TableView

TARGETS: Final = {50: "quick", 100: "standard", 150: "extended"}
LEVEL_NOTES: Final = {
    "easy": "Plays like a beginner",
    "normal": "Plays as a good guide teaches",
    "hard": "Taught itself, over millions of rounds",
    "expert": "Hard, and it looks ahead",
}
SWITCHES: Final = {
    key: words for key, words in rule_words.HOUSE_RULES.items() if key[0] not in ("moon", "passing")
} | {
    ("hints", True): ("Hints", "For everyone. A lone human always has them"),
    ("memory_aid", False): ("No memory aid", "Takes the Cards button away"),
}


def seating(table: TableView) -> str:
    lines = [
        f"{number}. **{names.name(human)}**{' (host)' if human is table.host else ''}"
        for number, human in enumerate(table.humans, 1)
    ]
    empty = "A computer" if table.kind is Kind.SOLO else "Open, or a computer"
    lines += [f"{n}. *{empty}*" for n in range(len(lines) + 1, table.rules.players + 1)]
    return "\n".join(lines)


def terms(table: TableView) -> str:
    clock = "" if table.kind is Kind.SOLO else f" · clock {CLOCK_NAMES[table.options.clock]}"
    return f"-# {rule_words.summary(table.options)}{clock}"


def public_lobby(table: TableView) -> Screen:
    shared = table.kind is Kind.SHARED
    title = "### Hearts: who is in?" if shared else "### Hearts: a solo table"
    return screen(
        text(title, seating(table)),
        text(terms(table)),
        row(
            button("Join", ids.make("join", table.id), Style.SUCCESS) if shared else None,
            button("Leave", ids.make("leave", table.id)),
        ),
        row(*_host_buttons(table)),
    )


def lobby_panel(player: PlayerView, notice: str | None) -> Screen:
    table, host = player.table, player.table.host
    is_host = host is player.me
    if host is not None and not is_host:
        title = f"Waiting for {names.name(host)} to deal"
    else:
        title = (
            "Press Deal to start" if table.kind is Kind.SOLO else "Press Deal when everyone is in"
        )
    seated = listed([names.name(human) for human in table.humans])
    return screen(
        text(
            f"### {title}", notice, f"Seated: {seated}. Your cards will appear here.", terms(table)
        ),
        row(
            *(_host_buttons(table) if is_host else ()),
            button("Refresh", ids.make("refresh", table.id)),
            button("Leave", ids.make("leave", table.id)),
        ),
        accent=Accent.YOUR_MOVE if is_host else Accent.QUIET,
    )


def house_rules(player: PlayerView, notice: str | None) -> Screen:
    table, options, rules = player.table, player.table.options, player.table.rules

    def picker(
        field: str, title: str, choices: list[Component], least: int = 1, most: int = 1
    ) -> Component | None:
        return select(ids.make("set", table.id, field), title, choices, least, most)

    def variants(field: str, usual: str, note: str) -> list[Component]:
        found = {getattr(Rules(), field): (usual, note)}
        found |= {
            value: words for (name, value), words in rule_words.HOUSE_RULES.items() if name == field
        }
        return [
            option(name, value, about, chosen=value == getattr(rules, field))
            for value, (name, about) in found.items()
        ]

    size = rules.players if options.fixed_players else 0
    sizes = {0: "4 to 6 players, as people join"} | {n: f"{n} players" for n in range(3, 7)}
    targets = sorted({25, 75, 200, 300, 500, *TARGETS, rules.target})
    switches = [
        option(
            name,
            field,
            about,
            chosen=getattr(rules if hasattr(rules, field) else options, field) == value,
        )
        for (field, value), (name, about) in SWITCHES.items()
    ]
    guests = [
        option(names.plain(human), human.id) for human in table.humans if human is not player.me
    ]
    return screen(
        text("### House rules", notice, terms(table)),
        picker("preset", "Start from a preset", presets(rule_words.matching_preset(rules))),
        picker("switches", "Extra rules: none", switches, 0, len(switches)),
        picker(
            "players", "Players", [option(label, n, chosen=n == size) for n, label in sizes.items()]
        ),
        picker(
            "target", "Target", [option(_target(n), n, chosen=n == rules.target) for n in targets]
        ),
        picker("moon", "The moon", variants("moon", "Moon adds", "Everyone else gets the points")),
        picker(
            "passing",
            "Passing",
            variants(
                "passing", "Pass in a cycle", "Left, right, across, then a round with no pass"
            ),
        ),
        picker("level", "Computers", levels(options.level)),
        picker("clock", "Clock", clocks(options.clock)),
        select(ids.make("remove", table.id), "Remove someone", guests) if guests else None,
        row(_host_buttons(table)[0], button("Back", ids.make("refresh", table.id))),
        accent=Accent.QUIET,
    )


def presets(current: str | None) -> list[Component]:
    return [
        option(f"{rule_words.preset_name(name)} rules", name, note, chosen=name == current)
        for name, note in rule_words.PRESET_NOTES.items()
    ]


def levels(current: str) -> list[Component]:
    return [
        option(
            f"{level.capitalize()} computers", level, LEVEL_NOTES[level], chosen=level == current
        )
        for level in LEVELS
    ]


def clocks(current: int) -> list[Component]:
    return [
        option(f"Clock: {CLOCK_NAMES[clock]}", clock, chosen=clock == current) for clock in CLOCKS
    ]


def _target(points: int) -> str:
    return f"To {points} points" + (f" ({TARGETS[points]})" if points in TARGETS else "")


def _host_buttons(table: TableView) -> tuple[Component, Component]:
    return (
        button("Deal", ids.make("deal", table.id), Style.PRIMARY),
        button("House rules", ids.make("house", table.id)),
    )

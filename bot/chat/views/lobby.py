"""The lobby, and the host's page of house rules."""

from __future__ import annotations

from typing import Final

from bot.chat import ids, names
from bot.chat.components import (
    MOST_OPTIONS,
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
from bot.chat.views import rules as rule_words
from bot.chat.views.phrases import CLOCK_NAMES, absences, listed
from bot.engine import Rules
from bot.tables import CLOCKS, LEVELS, PlayerView, Presence, TableView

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


_OPEN_DEAL: Final = "The host has not dealt, so anyone seated can."


def seating(table: TableView) -> str:
    people = names.people(table)
    lines = [
        f"{number}. **{names.escape(people[human.id])}**{' (host)' if human is table.host else ''}"
        for number, human in enumerate(table.humans, 1)
    ]
    empty = "A computer" if not table.format.joinable else "Open, or a computer"
    lines += [f"{n}. *{empty}*" for n in range(len(lines) + 1, table.rules.players + 1)]
    return "\n".join(lines)


def terms(table: TableView) -> str:
    clock = "" if not table.format.joinable else f" · clock {CLOCK_NAMES[table.options.clock]}"
    return f"-# {rule_words.summary(table.options)}{clock}"


def public_lobby(table: TableView) -> Screen:
    shared = table.format.joinable
    title = "### Hearts: who is in?" if shared else "### Hearts: a solo table"
    return screen(
        text(title, seating(table)),
        text(*absences(table), _OPEN_DEAL * table.guests_may_deal, terms(table)),
        row(
            button("Join", ids.make("join", table.id), Style.SUCCESS) if shared else None,
            button("Leave", ids.make("leave", table.id)),
        ),
        row(*_host_buttons(table)),
    )


def lobby_panel(player: PlayerView, notice: str | None) -> Screen:
    table, host = player.table, player.table.host
    people = {key: names.escape(name) for key, name in names.people(table).items()}
    is_host, buttons = host is player.me, _host_buttons(table)
    if host is None or is_host:
        alone = not table.format.joinable
        title = "Press Deal to start" if alone else "Press Deal when everyone is in"
    else:
        title = (
            _OPEN_DEAL[:-1] if table.guests_may_deal else f"Waiting for {people[host.id]} to deal"
        )
    seated = f"Seated: {listed([*people.values()])}. Your cards will appear here."
    return screen(
        text(f"### {title}", notice, seated, *absences(table, player.me.id), terms(table)),
        row(*(buttons if is_host else buttons[: table.guests_may_deal])),
        row(
            button("Refresh", ids.make("refresh", table.id)),
            button("Leave", ids.make("leave", table.id)),
        ),
        row(withdraw_vote(player)),
        accent=Accent.YOUR_MOVE if is_host or table.guests_may_deal else Accent.QUIET,
    )


def withdraw_vote(player: PlayerView) -> Component | None:
    withdraw = button("Withdraw my vote to end", ids.make("stay", player.table.id))
    return withdraw if player.me.wants_end else None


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
    people = names.people(table)
    guests = [
        option(people[human.id], human.id) for human in table.humans if human is not player.me
    ]
    removed = [
        option(f"Let {names.plain(human)} back in", human.id)
        for human in table.turned_away[-MOST_OPTIONS:]
        if human.presence is Presence.REMOVED
    ]
    own_target = rules.target if "target" in options.chosen else None
    return screen(
        text("### House rules", notice, terms(table)),
        picker(
            "preset",
            "Start from a preset",
            presets(rule_words.matching_preset(options), own_target),
        ),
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
        select(ids.make("unremove", table.id), "Undo a removal", removed) if removed else None,
        row(_host_buttons(table)[0], button("Back", ids.make("refresh", table.id))),
        accent=Accent.QUIET,
    )


def presets(current: str | None, own_target: int | None = None) -> list[Component]:
    """`own_target` is one that the host chose, which only a preset that names another replaces."""
    notes = dict(rule_words.PRESET_NOTES)
    if own_target is not None:
        notes["classic"] = f"The usual game, to your target of {own_target}"
    return [
        option(f"{rule_words.preset_name(name)} rules", name, note, chosen=name == current)
        for name, note in notes.items()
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

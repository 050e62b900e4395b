"""Lines that the panel and the public table share. `names` are by seat, already escaped."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final

from bot.chat import names as naming
from bot.chat.views import credit
from bot.engine import PublicView, Rules, Trick
from bot.tables import DAY, Hold, Human, Presence, RoundResult, TableView
from bot.text import Reader, minus, signed

CLOCK_NAMES: Final = {
    30: "30 seconds",
    90: "90 seconds",
    300: "5 minutes",
    DAY: "24 hours",
    0: "off",
}


def count(number: int, noun: str) -> str:
    return f"{minus(number) if number else 'no'} {noun}{'' if number == 1 else 's'}"


def listed(items: list[str]) -> str:
    return Reader().listed(items)


def ordinal(place: int) -> str:
    suffix = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def unbroken(*parts: str) -> str:
    """Parts that stay on one line. A phone's line holds about 34 letters."""
    return "\u00a0".join(parts)


def score(name: str, total: int, points: int) -> str:
    return unbroken(name, f"**{minus(total)}**", f"({signed(points)})")


def score_in_words(name: str, total: int, points: int) -> str:
    more = f", and {minus(points)} this round" if points else ""
    return f"{verb(name, 'have')} {count(total, 'point')}{more}."


def join(reader: Reader, parts: Sequence[str]) -> str:
    """A line to scan, or sentences to hear."""
    if reader.words:
        return " ".join(f"{part}." for part in parts)
    return " · ".join(parts)


def verb(name: str, plain: str) -> str:
    """`You take`, `West takes`."""
    third = {"have": "has", "are": "is"}.get(plain, f"{plain}s")
    return f"{name} {plain if name == 'You' else third}"


def _way(offset: int, players: int) -> str:
    if not offset:
        return "no pass"
    if offset in (1, players - 1):
        return "left" if offset == 1 else "right"
    if 2 * offset == players:
        return "across"
    return "two to the left" if offset == 2 else "two to the right"


def direction(view: PublicView) -> str:
    return _way(view.pass_offset, view.rules.players)


def pass_cycle(rules: Rules) -> list[str]:
    return [_way(offset, rules.players) for offset in rules.pass_cycle]


def progress(table: TableView, view: PublicView, reader: Reader) -> list[str | None]:
    parts = ["Daily deal" if table.format.set_deal else f"Round {view.number}"]
    if view.is_passing:
        parts.append(f"passing {direction(view)}")
    else:
        parts.append(f"trick {len(view.tricks) + 1} of {view.rules.hand_size}")
        broken = "broken" if view.hearts_broken else "not broken"
        parts.append(f"hearts are {broken}" if reader.words else f"hearts {broken}")
    notes = []
    if not view.pass_offset and not view.tricks and view.rules.passing != "none":
        notes.append("No pass this round")
    if table.deadline is not None:
        notes.append(f"Time is up <t:{int(table.deadline)}:R>")
    elif table.hold is Hold.UNSEEN:
        notes.append("The clock is stopped until I can show everyone their turn")
    if reader.words:
        parts = [part[0].upper() + part[1:] for part in parts]
    return [reader.small(join(reader, parts)), reader.small(join(reader, notes))]


def awaiting(table: TableView, names: Sequence[str]) -> str:
    """Who or what the table is waiting for."""
    if table.paused:
        return "Paused"
    if not table.is_running:
        return "Paused: everyone is away"
    if table.plays_itself:
        return "The last trick plays itself"
    who = listed([names[seat] for seat in table.to_move])
    if table.round is not None and table.round.is_passing:
        return f"Waiting for {who} to pass"
    return "Your only card plays itself" if who == "You" else f"Waiting for {who}"


def trick(view: PublicView, names: Sequence[str], reader: Reader, columns: int = 1) -> str | None:
    plays, best = view.trick.plays, view.trick.best
    if best is None:
        return None if view.turn is None else f"{verb(names[view.turn], 'lead')}{reader.stop}"
    if reader.words:
        told = [f"{names[seat]} played {reader.card(card)}" for seat, card in plays]
        return join(reader, [*told, f"{verb(names[best.seat], 'are')} taking it"])
    told = [
        f"{reader.card(play.card)} **{names[play.seat]}** (taking it)"
        if play is best
        else f"{reader.card(play.card)} {names[play.seat]}"
        for play in plays
    ]
    return "\n".join(" · ".join(told[at : at + columns]) for at in range(0, len(told), columns))


def last_trick(
    table: TableView, taken: Trick, names: Sequence[str], reader: Reader, number: int | None = None
) -> str:
    """With a `number`, it is called by that."""
    name, points = names[taken.winner], taken.points(table.rules)
    if reader.words:
        which = f"trick {number}" if number else "the last trick"
        return f"{name} took {which}, with {count(points, 'point')}: {reader.cards(taken.cards)}."
    cards, label = reader.cards(taken.cards), f"Trick {number}" if number else "Last trick"
    return f"-# {label}: {name} took {unbroken(cards, f'({signed(points)})')}"


def scores(
    table: TableView, view: PublicView, names: Sequence[str], reader: Reader, first: int = 0
) -> str:
    rows = list(zip(names, table.totals, view.points, strict=True))
    rows = rows[first:] + rows[:first]
    if reader.words:
        return " ".join(score_in_words(*row) for row in rows)
    return " · ".join(score(*row) for row in rows)


def fresh_result(table: TableView) -> RoundResult | None:
    """The last round's result, for as long as it is news."""
    view = table.round
    if view is None or not table.sheet or view.tricks:
        return None
    return table.sheet[-1] if view.is_passing or not view.pass_offset else None


def moon(result: RoundResult, names: Sequence[str], reader: Reader) -> str | None:
    outcome = result.outcome
    if outcome.shooter is None:
        return None
    sign, sky = ("☀️ ", "sun") if outcome.sun else ("🌙 ", "moon")
    return f"{'' if reader.words else sign}**{names[outcome.shooter]} shot the {sky}!**"


def round_result(table: TableView, reader: Reader, you: int | None = None) -> list[str | None]:
    result, number = table.sheet[-1], len(table.sheet)
    names, outcome = credit.round_names(table, number, you), result.outcome
    points = zip(names, outcome.scores, strict=True)
    if reader.words:
        told = listed([f"{name} scored {minus(score)}" for name, score in points])
        summary = f"Round {number} is over. {told}."
    else:
        summary = f"**Round {number}:** " + " · ".join(unbroken(n, signed(s)) for n, s in points)
    now = naming.seats(table, you)
    halved = listed([now[seat] for seat in outcome.halved])
    tied = None
    if max(outcome.totals) >= table.rules.target and not outcome.winners:
        lowest = [
            now[seat] for seat, total in enumerate(outcome.totals) if total == min(outcome.totals)
        ]
        tied = f"{listed(lowest)} are tied for lowest, so another round is dealt."
    return [
        moon(result, names, reader),
        summary,
        halved and f"{halved} landed on {table.rules.target} exactly, which halves the total.",
        tied,
        *_closing_tricks(table, result, names, reader),
    ]


def _closing_tricks(
    table: TableView, result: RoundResult, names: Sequence[str], reader: Reader
) -> list[str | None]:
    """Nobody has a turn after the last trick with a choice in it, so it may have gone unseen."""
    chosen, rest, lines = result.last_chosen, result.played_out, list[str | None]()
    if chosen and (rest or any(card in table.rules.points for card in chosen.cards)):
        lines.append(last_trick(table, chosen, names, reader, table.rules.hand_size - max(rest, 1)))
    if rest > 1:
        why = f"No points were left, so the last {rest} tricks played themselves."
        return [*lines, reader.small(why)]
    return [*lines, last_trick(table, result.last_trick, names, reader)]


def absences(table: TableView, you: int | None = None) -> list[str]:
    """Notices about people: who is away, who wants a seat, who wants to stop.

    `you` is the reader's `Human.id`. Onlookers see beside each seat who has left.
    """
    if len(table.humans) == len(table.present) and not any(h.wants_end for h in table.humans):
        return []
    people = naming.people(table)

    def who(humans: Iterable[Human]) -> str:
        return listed([naming.escape(people[human.id]) for human in humans if human.id != you])

    def being(presence: Presence) -> str:
        return who(human for human in table.humans if human.presence is presence)

    voters = [human for human in table.playing if human.wants_end]
    has_voted = any(human.id == you for human in voters)
    notices = (
        (being(Presence.AWAY), "Away, with a computer standing in: {}."),
        (being(Presence.LEFT) if you else "", "Left, with a computer in their seat: {}."),
        (being(Presence.ASKING), "Asking the host for a seat: {}."),
        (being(Presence.ADMITTED), "Joining at the next deal: {}."),
        (
            who(voters),
            "Would like to end the game: {}." + " To agree, use `/hearts end`." * (not has_voted),
        ),
    )
    return [notice.format(found) for found, notice in notices if found]

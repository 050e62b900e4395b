"""A person's record, which starts with the games that they have won."""

from __future__ import annotations

from typing import NamedTuple

from bot.art import Picture
from bot.chat import ids, names
from bot.chat.components import Screen, button, divider, row, screen, text
from bot.chat.views import phrases
from bot.chat.views.scores import win_count
from bot.club import ANCHORS, LONGEST_HISTORY, SETTLED_AFTER, Profile, Rating, Wins
from bot.text import Reader


class Subject(NamedTuple):
    name: str
    is_reader: bool
    everywhere: bool


def profile_screen(
    subject: Subject,
    profile: Profile,
    rating: Rating | None,
    other_scope: Wins | None,
    chart: Picture | None,
    reader: Reader,
) -> Screen:
    """`other_scope` is the reader's count everywhere if this is a server's, and the reverse."""
    scope = "everywhere" if subject.everywhere else "in this server"
    head = [f"### {win_count(profile.wins)}"]
    head.append(reader.small(f"{names.escape(subject.name)}, {scope}") or "")
    switch = None
    if other_scope is not None:
        label, target = (
            ("This server", "here") if subject.everywhere else ("Everywhere", "everywhere")
        )
        head.append(f"{label}: {other_scope.won} of {other_scope.played}")
        switch = button(label, ids.make("stats", 0, target))
    if not profile.wins.played:
        invitation = " `/hearts start` opens a table." * subject.is_reader
        figures = [
            text(f"No game has counted {'yet' if subject.everywhere else 'here yet'}.{invitation}")
        ]
    else:
        figures = [text(*_figures(profile, reader)), divider(), text(*_levels(profile, reader))]
    return screen(
        text(*head),
        divider(),
        *figures,
        rating and divider(),
        rating and text(*_rating(rating, reader)),
        chart,
        chart and rating and text(_caption(subject, rating)),
        row(switch),
    )


def _figures(profile: Profile, reader: Reader) -> list[str]:
    average = f"{profile.points / (profile.rounds or 1):.1f}".replace("-", "−")
    rate, rounds = _rate(profile.wins), phrases.count(profile.rounds, "round")
    figures = 3 if profile.rounds else 1  # A computer may have played all of their rounds.
    if reader.words:
        return [
            f"The win rate is {rate}. The winning streak is {profile.streak}, "
            f"and the best was {profile.best_streak}.",
            f"Over {rounds}, the average is {average} points a round, with "
            f"{phrases.count(profile.moons, 'moon')} shot and "
            f"{phrases.count(profile.queens, 'queen')} taken.",
        ][:figures]
    return [
        f"Win rate **{rate}** · Streak **{profile.streak}** (best {profile.best_streak})",
        f"Points a round **{average}** over {rounds}",
        f"Moons shot **{profile.moons}** · Queens taken **{profile.queens}**",
    ][:figures]


def _levels(profile: Profile, reader: Reader) -> list[str]:
    lines = []
    for level, wins in profile.by_level.items():
        who, count = f"Against {level}" if level else "Humans only", f"{wins.won} of {wins.played}"
        lines.append(
            f"{who}, won {count}." if reader.words else f"{who} **{count}** ({_rate(wins)})"
        )
    return lines


def _rating(rating: Rating, reader: Reader) -> list[str | None]:
    shown = round(rating.mu)
    ahead = [level for level, anchor in ANCHORS.items() if anchor > shown]
    level = ahead[0] if ahead else [*ANCHORS][-1]
    gap = abs(ANCHORS[level] - shown)
    standing = f"{gap} {'below' if ahead else 'above'}" if gap else "level with"
    notes = [f"That is {standing} the {level} computer."]
    if rating.is_provisional:
        left = phrases.count(SETTLED_AFTER - rating.games, "more rated game")
        notes.append(f"It is provisional for {left}.")
    headline = f"The rating is {shown}." if reader.words else f"Rating **{shown}**"
    return [headline, reader.small(" ".join(notes))]


def _caption(subject: Subject, rating: Rating) -> str | None:
    if not subject.is_reader:
        return "-# The chart shows the games played in this server."
    return (
        f"-# The last {LONGEST_HISTORY:,} rated games." if rating.games > LONGEST_HISTORY else None
    )


def _rate(wins: Wins) -> str:
    return f"{wins.won / wins.played:.0%}"

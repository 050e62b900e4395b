"""Every strength figure in docs/computers.md, with 95% intervals. Rows print as they finish."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from bot.ai import LEVELS
from bot.ai.arena import Match, play_match, summarise
from bot.engine import PRESETS, Rules

ROUNDS = 4000
GAMES = 420  # a few more rounds than that, at about ten a game
QUICK_GAMES = 950  # and at four or five
FRESH_SEED = 8_000_001  # never used in training or tuning


def matches() -> Iterator[tuple[str, Match]]:
    """Each row's name and match, the most important first."""
    for upper, lower in zip(LEVELS, ("random", *LEVELS), strict=False):
        yield f"{upper}/{lower}", Match(upper, lower, count=ROUNDS)
    yield "expert/games", Match("expert", "normal", count=GAMES, games=True, solo=True)
    for level in ("normal", "hard", "expert"):
        yield f"{level}/shooter", Match("shooter", level, count=ROUNDS, solo=True)
    variants = {name: Rules.preset(name) for name in PRESETS}
    variants |= {f"{players}-players": Rules(players=players) for players in (3, 5, 6)}
    for level in ("hard", "expert"):
        for name, rules in variants.items():
            # A target shows only in whole games.
            games = rules.target != Rules().target
            count = QUICK_GAMES if games else ROUNDS
            yield f"{level}/{name}", Match(level, "normal", rules, count, games)


def describe(match: Match, jobs: int) -> str:
    result = summarise(list(play_match(match, jobs)))
    a, b = result.a, result.b
    return (
        f"{match.a} against {match.b}, {result.rounds:,} rounds: margin {result.margin:+.2f},"
        f" wins {a.win_rate:.1%} of {result.contests:,},"
        f" moons {a.moon_rate:.1%} and {b.moon_rate:.1%},"
        f" ms a move {a.seconds_per_move * 1e3:.2f} and {b.seconds_per_move * 1e3:.2f}"
    )


def main(
    rows: Annotated[list[str] | None, typer.Argument(help="Rows by name; all by default.")] = None,
    scale: Annotated[float, typer.Option(min=0.01, help="Multiplies every count.")] = 1,
    seed: int = FRESH_SEED,
    jobs: Annotated[int, typer.Option(min=1)] = 2,
) -> None:
    known = dict(matches())
    if unknown := set(rows or ()).difference(known):
        raise typer.BadParameter(f"no row {min(unknown)!r}: choose from {', '.join(known)}")
    for name in rows or known:
        match = replace(known[name], count=round(known[name].count * scale), seed=seed)
        print(f"{name:<19}{describe(match, jobs)}", flush=True)


if __name__ == "__main__":
    typer.run(main)

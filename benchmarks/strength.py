"""Every strength figure in docs/computers.md, with 95% intervals. Rows print as they finish."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log
from random import Random
from statistics import stdev
from typing import Annotated

import typer

from bot.ai import LEVELS, computer
from bot.ai.arena import Figure, Match, play_game, play_match, summarise
from bot.engine import PRESETS, Rules

ROUNDS = 4000
GAMES = 400  # about as many rounds again
MIXED_GAMES = 600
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
            # A target shows only in whole games. One to 50 lasts five rounds or so.
            games = rules.target != Rules().target
            count = 2 * GAMES if games else ROUNDS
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


def finishing_order(rng: Random) -> list[str]:
    """The levels of one game at a table drawn at random, winner first."""
    levels = rng.choices(LEVELS, k=4)
    players = [computer(level, rng.getrandbits(31)) for level in levels]
    totals = play_game(Rules(), players, rng)[-1].totals_after()
    return [levels[seat] for seat in sorted(range(4), key=lambda s: (totals[s], rng.random()))]


def plackett_luce(orders: Sequence[Sequence[str]]) -> dict[str, float]:
    """The likeliest log-strengths, with `normal` at 0, by minorisation-maximisation."""
    fields = [order[place:] for order in orders for place in range(len(order) - 1)]
    # Half a win keeps a level that was always last off minus infinity.
    wins = {level: sum(field[0] == level for field in fields) or 0.5 for level in LEVELS}
    strength = dict.fromkeys(LEVELS, 1.0)
    for _ in range(60):
        chances = dict.fromkeys(LEVELS, 1e-9)
        for field in fields:
            share = 1 / sum([strength[level] for level in field])
            for level in field:
                chances[level] += share
        strength = {level: wins[level] / chances[level] for level in LEVELS}
    return {level: log(strength[level] / strength["normal"]) for level in LEVELS}


def describe_ratings(games: int, seed: int) -> str:
    rng = Random(seed)
    orders = [finishing_order(rng) for _ in range(games)]
    resampled = [plackett_luce(rng.choices(orders, k=games)) for _ in range(50)]
    figures = (
        f"{level} {Figure(value, 1.96 * stdev(fit[level] for fit in resampled)):+.2f}"
        for level, value in plackett_luce(orders).items()
    )
    return f"log-strengths from {games:,} mixed games: {', '.join(figures)}"


def main(
    rows: Annotated[list[str] | None, typer.Argument(help="Rows by name; all by default.")] = None,
    scale: Annotated[float, typer.Option(min=0.01, help="Multiplies every count.")] = 1,
    seed: int = FRESH_SEED,
    jobs: Annotated[int, typer.Option(min=1)] = 2,
) -> None:
    known = dict(matches())
    names = [*known, "ratings"]
    if unknown := set(rows or ()).difference(names):
        raise typer.BadParameter(f"no row {min(unknown)!r}: choose from {', '.join(names)}")
    for name in rows or names:
        if name in known:
            match = replace(known[name], count=round(known[name].count * scale), seed=seed)
            line = describe(match, jobs)
        else:
            line = describe_ratings(round(MIXED_GAMES * scale), seed)
        print(f"{name:<19}{line}", flush=True)


if __name__ == "__main__":
    typer.run(main)

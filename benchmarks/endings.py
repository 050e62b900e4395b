"""How often a level throws an ending away, judged by `rank`, and what its moves cost in CPU."""

import gc
import time
from collections.abc import Iterator
from random import Random
from statistics import fmean, quantiles
from typing import Annotated

import typer

from benchmarks.strength import FRESH_SEED
from bot.ai import Player, computer, rank, warm_up
from bot.ai.arena import Figure
from bot.engine import Card, Round, Rules, SeatView, deal

TRICKS = 4
COSTLY, RUINOUS = 3, 10  # points above the best card
TABLES = {
    **{name: Rules.preset(name) for name in ("classic", "omnibus", "black_maria")},
    **{f"{players}-players": Rules(players=players) for players in (3, 5, 6)},
}


def endings(
    level: str, against: str, rules: Rules, rounds: int, seed: int, seconds: list[float]
) -> Iterator[list[tuple[SeatView, Card]]]:
    """Each round's late plays by `level` in every other seat. Its moves are timed in `seconds`."""
    rng, players = Random(seed), (computer(level, seed), computer(against, seed))
    for number in range(1, rounds + 1):
        state, late = Round.from_hands(rules, deal(rules, rng), number), []
        while not state.is_over:
            view = state.view(state.to_pass[0] if state.turn is None else state.turn)
            started = time.process_time()
            cards = choose(players[view.seat % 2], view)
            if view.seat % 2 == 0:
                seconds.append(time.process_time() - started)
                if len(view.hand) <= TRICKS:
                    late.append((view, cards[0]))
            state = state.pass_cards(view.seat, cards) if view.is_passing else state.play(cards[0])
        yield late


def choose(player: Player, view: SeatView) -> tuple[Card, ...]:
    return tuple(player.choose_pass(view)) if view.is_passing else (player.choose_card(view),)


def loss(view: SeatView, card: Card) -> float:
    if view.is_settled:
        return 0.0
    return next(estimate.loss for estimate in rank(view) if estimate.cards == (card,))


def describe(level: str, against: str, rules: Rules, rounds: int, seed: int) -> str:
    seconds: list[float] = []
    # Ranking waits until all is played, so that it does not disturb the timing.
    # Nor may the collector, which would charge a move for sweeping the positions kept here.
    gc.disable()
    played = list(endings(level, against, rules, rounds, seed, seconds))
    gc.enable()
    losses = [[loss(*play) for play in late if len(play[0].legal_cards) > 1] for late in played]
    choices = [len(each) for each in losses]
    costly, ruinous = (
        Figure.ratio([sum(lost > limit for lost in each) for each in losses], choices)
        for limit in (COSTLY, RUINOUS)
    )
    return (
        f"{sum(choices):,} choices: {costly:.2%} cost over {COSTLY}, {ruinous:.2%} over {RUINOUS};"
        f" ms a move {fmean(seconds) * 1e3:.2f}, 99th percentile"
        f" {quantiles(seconds, n=100)[-1] * 1e3:.2f}, worst {max(seconds) * 1e3:.2f}"
    )


def main(
    rows: Annotated[list[str] | None, typer.Argument(help="Rows by name; all by default.")] = None,
    level: str = "normal",
    against: Annotated[str, typer.Option(help="The level in the other seats.")] = "normal",
    rounds: Annotated[int, typer.Option(min=10)] = 1000,
    seed: int = FRESH_SEED,
) -> None:
    if unknown := set(rows or ()).difference(TABLES):
        raise typer.BadParameter(f"no row {min(unknown)!r}: choose from {', '.join(TABLES)}")
    warm_up()
    for name in rows or TABLES:
        print(f"{name:<12}{describe(level, against, TABLES[name], rounds, seed)}", flush=True)


if __name__ == "__main__":
    typer.run(main)

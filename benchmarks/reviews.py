"""The points a round that reviews charge to each level, and how long reviews and hints take."""

import time
from random import Random
from statistics import median

import typer

from bot.ai import LEVELS, computer, warm_up
from bot.ai.arena import Figure, play_round
from bot.coach import hint, review
from bot.engine import Round, Rules, deal


def main(rounds: int = 100, players: int = 4, seed: int = 8_000_001) -> None:
    warm_up()
    rules = Rules(players=players)
    hints: list[float] = []
    for level in LEVELS:
        # Every level gets the same cards, against the same opponents.
        rng, reviews, seconds = Random(seed), [], []
        table = [computer(level, seed), *[computer("hard", seed)] * (players - 1)]
        for number in range(1, rounds + 1):
            dealt = Round.from_hands(rules, deal(rules, rng), number)
            finished = play_round(dealt, table)
            started = time.process_time()
            reviews.append(review(finished, 0))
            reviewed = time.process_time()
            hint(dealt.view(dealt.turn or 0))
            seconds.append(reviewed - started)
            hints.append(time.process_time() - reviewed)
        print(
            f"{level:<7}loses {Figure.mean([each.loss for each in reviews]):.2f} a round,"
            f" no mistake in {sum(not each.mistakes for each in reviews) / rounds:.0%};"
            f" CPU median {median(seconds):.2f} s, worst {max(seconds):.2f} s",
            flush=True,
        )
    print(f"a round's first hint: CPU worst {max(hints) * 1000:.0f} ms")


if __name__ == "__main__":
    typer.run(main)

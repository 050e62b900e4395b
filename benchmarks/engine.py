"""Whole rounds a second with random cards: deal, pass, play and score."""

import time
from random import Random

import typer

from bot.engine import PASS_SIZE, Round, Rules, deal


def main(rounds: int = 20_000, seed: int = 1) -> None:
    rng, rules = Random(seed), Rules()
    started = time.process_time()
    for number in range(1, rounds + 1):
        state = Round.from_hands(rules, deal(rules, rng), number)
        for seat in state.to_pass:
            state = state.pass_cards(seat, rng.sample(state.hand(seat), PASS_SIZE))
        while legal := state.legal_cards():
            state = state.play(rng.choice(legal))
        state.scores()
    print(f"{rounds / (time.process_time() - started):,.0f} rounds a second")


if __name__ == "__main__":
    typer.run(main)

"""CPU for one move at each level, at a table of four of that level."""

import typer

from bot.ai import LEVELS
from bot.ai.arena import Match, play_match, summarise


def main(rounds: int = 200, seed: int = 1) -> None:
    for level in LEVELS:
        result = summarise(list(play_match(Match(level, level, count=rounds, seed=seed))))
        seconds = (result.a.seconds_per_move + result.b.seconds_per_move) / 2
        print(f"{level:<7}{seconds * 1000:7.3f} ms a move")


if __name__ == "__main__":
    typer.run(main)

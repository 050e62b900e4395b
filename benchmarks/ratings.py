"""Do ratings find the truth? `python -m benchmarks.ratings [--games N] [--expert-games N]`

Each level plays whole games alone against three computers of another. How often it finishes
ahead of one gives the gap between their anchors. Then newcomers who play as each level does are
rated over games drawn from those, which is far cheaper than playing each seed's games afresh.
"""

import argparse
import math
import statistics
from random import Random

from bot.ai import computer
from bot.ai.arena import play_game
from bot.club.ratings import ANCHORS, EASY_CEILING, Finisher, Rating, anchor, rate
from bot.engine import Rules

ORDERED = ("easy", "normal", "hard")
SEEDS, CAREER = 200, 100

Totals = tuple[int, ...]


def play(level: str, against: str, games: int) -> list[Totals]:
    """The final totals of games in which `level` holds seat 0."""
    played = []
    for seed in range(games):
        players = [computer(name, 4 * seed + n) for n, name in enumerate([level, *[against] * 3])]
        played.append(play_game(Rules(), players, Random(seed))[-1].totals_after())
    return played


def report_gap(level: str, against: str, games: list[Totals]) -> None:
    ahead = [sum((own < x) + (own == x) / 2 for x in others) / 3 for own, *others in games]
    share, margin = statistics.mean(ahead), 1.96 * statistics.stdev(ahead) / math.sqrt(len(ahead))
    low, gap, high = (_gap(share + sign * margin) for sign in (-1, 0, 1))
    print(
        f"{level} finishes ahead of {against} {share:.1%} of the time in {len(games)} games: "
        f"a gap of {gap:+.0f} ({low:+.0f} to {high:+.0f}); "
        f"the anchors differ by {ANCHORS[level] - ANCHORS[against]:+.0f}"
    )


def career(games: list[Totals], against: str, ceiling: float = math.inf) -> float:
    rating = Rating()
    for own, *others in games:
        field = [Finisher(anchor({against: 1}), total) for total in others]
        rating = rate([Finisher(rating, own, ceiling), *field])[0]
    return rating.mu


def report_order(pools: dict[str, list[Totals]]) -> None:
    careers = []
    for seed in range(SEEDS):
        draw = Random(seed)
        careers.append([career(draw.choices(pools[name], k=CAREER), "normal") for name in ORDERED])
    right = sum(easy < normal < hard for easy, normal, hard in careers)
    print(f"After {CAREER} games the order is right in {right} of {SEEDS} seeds")
    for level, ratings in zip(ORDERED, zip(*careers, strict=True), strict=True):
        mean, spread = statistics.mean(ratings), statistics.stdev(ratings)
        print(f"  {level}: {mean:.0f}, standard deviation {spread:.0f}; anchor {ANCHORS[level]}")


def _gap(share: float) -> float:
    return 400 * math.log10(share / (1 - share)) if 0 < share < 1 else (share - 0.5) * math.inf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="for each level; 0 skips them")
    parser.add_argument("--expert-games", type=int, default=100, help="0 skips them")
    options = parser.parse_args()
    if options.games:
        pools = {level: play(level, "normal", options.games) for level in ORDERED}
        for level, games in pools.items():
            report_gap(level, "normal", games)
        report_order(pools)
    farmed = career([(0, 100, 100, 100)] * 200, "easy", EASY_CEILING)
    print(f"200 wins over easy give {farmed:.0f}; normal is {ANCHORS['normal']}", flush=True)
    if options.expert_games:
        report_gap("expert", "hard", play("expert", "hard", options.expert_games))


if __name__ == "__main__":
    main()

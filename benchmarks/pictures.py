"""How long each picture takes to draw and encode, what it weighs, and the memory that it all needs.

"Repeat" draws for the same people again, as at one table. "New" starts with no line of text
cached, as when thousands of tables take turns. `--save` writes out a sample of each picture.
"""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import accumulate
from pathlib import Path
from random import Random

import psutil
import typer

from bot import art
from bot.art.lettering import lettering
from bot.engine import PASS_SIZE, Outcome, Round, Rules, deal

Drawing = Callable[[], art.Picture]

USUAL = ("Alexandra", "Bo", "Zoë Nguyễn", "Дмитрий")
LONGEST = tuple(f"{name} the Magnificent, of Hearts"[:32] for name in (*USUAL, "محمد علي", "田中"))
ANCHORS = {"easy": 800.0, "normal": 1200.0, "hard": 1500.0, "expert": 1600.0}


def tables(names: Sequence[str], rules: Rules, rng: Random) -> Iterator[Drawing]:
    """Every position of one round."""
    state = Round.from_hands(rules, deal(rules, rng), 1, [rng.randrange(100) for _ in names])
    while not state.is_over:
        yield partial(art.table_picture, state.public_view(), names, 1)
        if state.is_passing:
            seat = state.to_pass[0]
            state = state.pass_cards(seat, rng.sample(state.hand(seat), PASS_SIZE))
        else:
            state = state.play(rng.choice(state.legal_cards()))


def moon(names: Sequence[str], *, sun: bool) -> Drawing:
    scores = (0, *[52 if sun else 26] * (len(names) - 1))
    return partial(art.moon_picture, names, Outcome(scores, scores, (), 0, sun, ()))


def game_over(names: Sequence[str], rounds: int, scores: Sequence[int], rng: Random) -> Drawing:
    totals = list(zip(*(accumulate(rng.choices(scores, k=rounds)) for _ in names), strict=True))
    winner = totals[-1].index(min(totals[-1]))
    return partial(art.game_over_picture, names, totals, [winner], 100)


def rating(games: int, rng: Random) -> Drawing:
    when, value, history = datetime(2026, 1, 1, tzinfo=UTC), 1100.0, []
    for _ in range(games):
        when += timedelta(hours=rng.expovariate(1 / 8))
        value += rng.gauss(0, 16) + (1450 - value) / 50
        history.append((when, value))
    return partial(art.rating_picture, USUAL[0], history, ANCHORS)


def cases(rng: Random) -> dict[str, list[Drawing]]:
    crowded = Rules(players=6, black_maria=True, jack_of_diamonds=True)
    return {
        "table": list(tables(USUAL, Rules(), rng)),
        "table, 6 long names": list(tables(LONGEST, crowded, rng)),
        "moon": [moon(USUAL, sun=False)],
        "sun, 6 long names": [moon(LONGEST, sun=True)],
        "game over, 11 rounds": [game_over(USUAL, 11, (0, 0, 1, 4, 13, 20), rng)],
        "game over, 200 rounds, 6 long names": [game_over(LONGEST, 200, (-26, 0, 4, 22), rng)],
        "rating, 50 games": [rating(50, rng)],
        "rating, 10,000 games": [rating(10_000, rng)],
    }


def measure(drawings: Sequence[Drawing], repeats: int, *, new: bool) -> tuple[str, int]:
    """The median and 99th percentile of CPU time, and the most bytes."""
    times, weight = [], 0
    for repeat in range(repeats):
        if new:
            lettering.cache_clear()
        started = time.thread_time()
        picture = drawings[repeat % len(drawings)]()
        times.append(1000 * (time.thread_time() - started))
        weight = max(weight, len(picture.data))
    slow = statistics.quantiles(times, n=100, method="inclusive")[-1]
    return f"{statistics.median(times):5.1f} /{slow:5.1f}", weight


def main(repeats: int = 200, seed: int = 1, save: Path | None = None) -> None:
    drawings, process = cases(Random(seed)), psutil.Process()
    before, started = process.memory_info().rss, time.thread_time()
    art.warm_up()
    print(f"warm_up: {1000 * (time.thread_time() - started):.0f} ms")
    print(f"{'ms, median / 99th percentile':36}{'repeat':>12}{'new':>14}{'most KB':>9}")
    for title, group in drawings.items():
        new, weight = measure(group, repeats, new=True)
        repeat, _ = measure(group, repeats, new=False)
        print(f"{title:36}{repeat}  {new}{weight / 1000:9.0f}")
        if save:
            picture = group[len(group) * 3 // 4]()
            save.mkdir(parents=True, exist_ok=True)
            (save / f"{title.replace(',', '').replace(' ', '-')}.jpg").write_bytes(picture.data)
    print(f"memory: {(process.memory_info().rss - before) / 1e6:.1f} MB more than before warm_up")


if __name__ == "__main__":
    typer.run(main)

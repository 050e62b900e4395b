"""What the benchmarks share: a scratch folder, percentiles and a verdict."""

import asyncio
import shutil
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path

from benchmarks.loopback.server import Discord

_MOST_SHOWN = 20


def run(benchmark: Callable[[Discord, Path], Awaitable[list[str]]], seed: int = 0) -> None:
    """Run a benchmark, and exit with 1 if it gives problems. Then the bot's files are kept."""
    folder = Path(tempfile.mkdtemp(prefix="hearts-benchmark-"))

    async def main() -> list[str]:
        async with Discord(seed) as discord:
            return await benchmark(discord, folder)

    if problems := asyncio.run(main()):
        print(*problems[:_MOST_SHOWN], sep="\n")
        (folder / "problems.txt").write_text("\n".join(problems), encoding="utf-8")
        sys.exit(
            f"FAILED: {len(problems)} problems. They, the database and the log are in {folder}"
        )
    shutil.rmtree(folder)
    print("Passed")


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)]


def spread(seconds: list[float]) -> str:
    marks = {"p50": 0.5, "p99": 0.99, "max": 1}
    figures = (
        f"{name} {percentile(seconds, share) * 1000:,.0f} ms" for name, share in marks.items()
    )
    return f"{', '.join(figures)} ({len(seconds):,} measured)"


def missed(bars: dict[str, bool]) -> list[str]:
    return [f"Missed: {bar}" for bar, met in bars.items() if not met]

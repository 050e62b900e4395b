"""Duplicate matches: the same cards are played once for each seating of the two sides."""

import signal
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from itertools import islice
from multiprocessing import get_context
from random import Random

from bot.ai.arena.entrants import ArenaError, Entrant
from bot.ai.arena.playing import play_game, play_round
from bot.ai.arena.results import Tally
from bot.engine import Round, Rules, deal


@dataclass(frozen=True, slots=True)
class Match:
    """Player `a` against player `b`, by name. Only the CPU figures vary between runs."""

    a: str
    b: str
    rules: Rules = field(default_factory=Rules)
    count: int = 1000
    """How many rounds or games to play, rounded up to whole sets."""
    games: bool = False
    solo: bool = False
    """A holds one seat, not half of them."""
    seed: int = 0

    @property
    def set_size(self) -> int:
        return self.rules.players if self.solo else 2

    @property
    def sets(self) -> int:
        return -(-self.count // self.set_size)

    def play_set(self, index: int) -> tuple[Tally, Tally]:
        """Play one deal, or one game's deals, in every seating."""
        rng, rules = Random(f"arena {self.seed} {index}"), self.rules
        cards, seeds = rng.getrandbits(64), [rng.getrandbits(31) for _ in range(rules.players)]
        tallies = Tally(), Tally()
        for sides in self._seatings(rng):
            names = [(self.a, self.b)[side] for side in sides]
            seated = [Entrant(name, seed) for name, seed in zip(names, seeds, strict=True)]
            if self.games:
                rounds = play_game(rules, seated, Random(cards))
            else:
                number = index % len(rules.pass_cycle) + 1
                dealt = Round.from_hands(rules, deal(rules, Random(cards)), number)
                rounds = [play_round(dealt, seated)]
            for side, tally in enumerate(tallies):
                held = {seat: seated[seat] for seat, holder in enumerate(sides) if holder == side}
                _record(tally, held, rounds)
        return tallies

    def _seatings(self, rng: Random) -> list[list[int]]:
        """Which side, 0 or 1, holds each seat. Each side gets every hand equally often."""
        seats = range(self.rules.players)
        if self.solo:
            return [[int(seat != alone) for seat in seats] for alone in seats]
        sides = rng.sample([seat % 2 for seat in seats], len(seats))
        return [sides, [1 - side for side in sides]]


def play_match(match: Match, jobs: int = 1) -> Generator[tuple[Tally, Tally], None, None]:
    """Each set's tallies in order, played by `jobs` processes."""
    jobs = min(jobs, match.sets)
    if jobs == 1:
        yield from map(match.play_set, range(match.sets))
        return
    # Ctrl-C reaches the workers too, but is the caller's to handle.
    pool = ProcessPoolExecutor(
        jobs, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    # `pool.map` would queue a long match whole before it gave a result.
    submitted = (pool.submit(match.play_set, index) for index in range(match.sets))
    try:
        queue = deque(islice(submitted, 8 * jobs))
        while queue:
            yield queue.popleft().result()
            queue.extend(islice(submitted, 1))
    except BrokenProcessPool as error:
        raise ArenaError(f"a process playing {match.a} against {match.b} died") from error
    except BaseException:
        # Shutting down would wait for a stuck player. `kill_workers` needs Python 3.14.
        for worker in list(pool._processes.values()):
            worker.kill()
        raise
    finally:
        pool.shutdown()


def _record(tally: Tally, held: dict[int, Entrant], rounds: Sequence[Round]) -> None:
    outcomes = [state.outcome() for state in rounds]
    totals = outcomes[-1].totals
    lowest = [seat for seat, total in enumerate(totals) if total == min(totals)]
    tally.contests += 1
    tally.wins += sum(seat in held for seat in lowest) / len(lowest)
    tally.rounds += len(rounds)
    tally.seat_rounds += len(rounds) * len(held)
    tally.points += sum(outcome.scores[seat] for outcome in outcomes for seat in held)
    tally.moons += sum(outcome.shooter in held for outcome in outcomes)
    tally.moves += sum(entrant.moves for entrant in held.values())
    tally.seconds += sum(entrant.seconds for entrant in held.values())

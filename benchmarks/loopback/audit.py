"""Checks of what people saw against what is stored. Each gives the problems that it finds."""

import re
import time
from asyncio import gather, sleep
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from benchmarks.loopback import reading
from benchmarks.loopback.crowd import Crowd, Game
from benchmarks.loopback.ledger import StoredGame, read_games
from benchmarks.loopback.people import until
from benchmarks.loopback.players import Player
from benchmarks.loopback.process import BotProcess
from bot.engine import Round

_PUBLIC_LAG = 45


async def lost_moves(seen: Iterable[reading.Sighting], database: str) -> list[str]:
    """Moves that were on a screen and are not in the database."""
    seen = list(seen)
    games = await read_games(database, {sighting.table for sighting in seen})
    stored = {(game.id, *shown) for game in games.values() for shown in game.shown()}
    return [f"Seen but not stored: {sighting}" for sighting in seen if sighting not in stored]


async def audit(crowd: Crowd, *bots: BotProcess) -> list[str]:
    """Every check, for when the crowd has finished and the bots still run."""
    database = bots[0].settings["DATABASE_URL"]
    problems = await _last_screens(crowd.games)
    problems += await lost_moves(crowd.sightings, database)
    if {len(sighting.cards) == 4 for sighting in crowd.sightings} != {True, False}:
        problems.append("The tricks could not be read from the screens, so none was checked")
    stored = await read_games(database)
    if len(stored) != len(crowd.games):
        problems.append(f"{len(crowd.games)} games were opened, and {len(stored)} are stored")
    by_channel = {game.channel_id: game for game in stored.values()}
    played, won = Counter[Player](), Counter[Player]()
    for game in crowd.games:
        truth = by_channel[game.channel.id]
        humans = {truth.seats[p.user.id]: p for p in game.players if p.user.id in truth.seats}
        problems += [f"Table {truth.id}: {problem}" for problem in _check(game, truth, humans, won)]
        played.update(game.players)
    counts = await gather(*map(_win_count, crowd.players))
    problems += [
        f"{player.user.name} won {won[player]} of {played[player]}, and is told {count}"
        for player, count in zip(crowd.players, counts, strict=True)
        if count != (won[player], played[player])
    ]
    return problems + complaints(*bots)


def pings_left(crowd: Crowd) -> int:
    messages = (message for game in crowd.games for message in game.channel.messages.values())
    return sum(message.author.bot and bool(message.pinged) for message in messages)


def complaints(*bots: BotProcess) -> list[str]:
    """Requests that Discord could not accept, and exceptions that nothing in the bot expected."""
    tracebacks = [f"A traceback is in {bot.log_path}" for bot in bots if "Traceback" in bot.log]
    return [*dict.fromkeys(bots[0].discord.malformed), *tracebacks]


def _check(
    game: Game, truth: StoredGame, humans: Mapping[int, Player], won: Counter[Player]
) -> Iterator[str]:
    if not len(truth.seats) == len(humans) == len(game.players):
        yield f"{len(game.players)} people had a panel, and {len(truth.seats)} had a seat"
    end: Round | None = None
    for before, move, end in truth.replay():  # noqa: B007
        cards = ".".join(map(str, sorted(move.cards)))
        action = "pass" if before.is_passing else "play"
        button = f"hearts:{action}:{truth.id}:{move.round}.{before.cards_played}:{cards}"
        if move.by_human and button not in humans[move.seat].clicked:
            yield f"nobody clicked {button}"
    if truth.ending != "finished" or end is None or not end.is_over or not end.winners():
        yield f"it did not finish ({truth.ending})"
        return
    won.update(player for seat, player in humans.items() if seat in end.winners())
    totals = end.totals_after()
    for seat, player in humans.items():
        public = [] if game.channel.hidden else [(player.user.name, None)]
        for name, viewer in (("You", player.user), *public):
            message = reading.lowest(game.channel, viewer)
            shown = reading.standings(message) if message else []
            own = reading.Standing(name, totals[seat], seat in end.winners())
            if [standing.total for standing in shown] != sorted(totals) or own not in shown:
                yield f"the totals are {totals}, and {player.user.name} last saw {message}"


async def _last_screens(games: list[Game]) -> list[str]:
    """Give the public tables time to catch up, where the bot can reach them."""
    games = [game for game in games if not game.channel.hidden]

    def unsettled() -> Iterator[str]:
        for game in games:
            if not ((table := reading.lowest(game.channel, None)) and reading.is_over(table)):
                yield f"The public table is out of date: {table}"

    deadline = time.monotonic() + _PUBLIC_LAG
    while any(unsettled()) and time.monotonic() < deadline:  # noqa: ASYNC110
        await sleep(0.1)
    return list(unsettled())


async def _win_count(player: Player) -> tuple[int, int] | None:
    for _ in range(10):
        await player.wait_for_the_bot()
        asked = await player.command("hearts stats")
        with suppress(TimeoutError):  # Everyone asks at once, so the answer may be deferred.
            await until(lambda: asked.shown_after is not None or not asked.acknowledged)  # noqa: B023
        answer = asked.original
        if answer and (found := re.search(r"Games won: (\d+) of (\d+)", answer.text)):
            return int(found[1]), int(found[2])
        await sleep(1)
    return None

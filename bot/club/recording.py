"""From a game that has ended to each human's result, rating and place on the boards."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from typing import Final

from bot.club.periods import Period
from bot.club.ratings import EASY_CEILING, Finisher, Rating, anchor, rate
from bot.storage.club.recording import Entries, do_nothing, record_game
from bot.storage.store import Row
from bot.storage.writer import Work
from bot.tables import GameRecord, Human, Standing

SHORTEST_RANKED: Final = 50
"""The lowest target of a game that the boards count."""


def recording(game: GameRecord) -> Work:
    if not game.standings:
        return do_nothing
    people = [human.user_id for human in game.humans if human.user_id is not None]
    return record_game(people, partial(_entries, game))


def rounds_of(human: Human, finished: int) -> range:
    """The numbers of a game's finished rounds in which the seat was this human's throughout."""
    return range(human.first_round, human.left_round or finished + 1)


def computer_level(game: GameRecord) -> str | None:
    """None if humans held every seat from the first deal to the end."""
    stayed = sum(human.first_round == 1 and human.is_playing for human in game.humans)
    return None if stayed == game.options.rules.players else game.options.level


def counts_on_boards(game: GameRecord) -> bool:
    return game.options.rules.target >= SHORTEST_RANKED and computer_level(game) != "easy"


def new_ratings(game: GameRecord, before: Mapping[int, Rating]) -> dict[int, Rating]:
    """By person, for those who held a seat from the first deal and for whom the game counts."""
    seats = range(game.options.rules.players)
    field = {seat: found for seat in seats if (found := _finisher(game, seat, before))}
    if len(field) < 2:
        return {}
    after = dict(zip(field, rate(list(field.values())), strict=True))
    return {s.user_id: after[s.seat] for s in game.standings if s.human.first_round == 1}


def _finisher(game: GameRecord, seat: int, ratings: Mapping[int, Rating]) -> Finisher | None:
    """None for a seat whose total says nothing of any one known player."""
    human = next((human for human in game.humans if human.seat == seat), None)
    total = game.sheet[-1].outcome.totals[seat]
    if human is None or human.left_round == 1:
        return Finisher(anchor(game.options.level), total)
    if human.first_round > 1 or human.user_id is None:
        return None
    rating = ratings.get(human.user_id, Rating())
    if any(standing.seat == seat and not standing.completed for standing in game.standings):
        return Finisher(rating, math.inf, ceiling=rating.mu)
    if human.hinted:
        return Finisher(rating, total, ceiling=rating.mu)
    return Finisher(rating, total, EASY_CEILING if computer_level(game) == "easy" else math.inf)


def _entries(game: GameRecord, stored: Mapping[int, Row]) -> Entries:
    before = {user: Rating(row["mu"], row["sigma"], row["games"]) for user, row in stored.items()}
    after = new_ratings(game, before)
    results, boards = [], []
    for standing in game.standings:
        old, new = before.get(standing.user_id, Rating()), after.get(standing.user_id)
        result = _result(game, standing)
        results.append(
            {**result, "rating": new and new.mu, "rating_change": new and new.mu - old.mu}
        )
        if game.guild_id is not None and counts_on_boards(game):
            boards += [_board_entry(standing, result, period) for period in Period]
    ratings = [{"user_id": user_id, **rating._asdict()} for user_id, rating in after.items()]
    return Entries(results, ratings, boards)


def _result(game: GameRecord, standing: Standing) -> Row:
    seat = standing.seat
    rounds = [game.sheet[number - 1] for number in rounds_of(standing.human, len(game.sheet))]
    return {
        "user_id": standing.user_id,
        "table_id": game.table_id,
        "guild_id": game.guild_id,
        "ended_at": game.ended_at,
        "won": standing.won,
        "level": computer_level(game),
        "rounds": len(rounds),
        "points": sum(result.outcome.scores[seat] for result in rounds),
        "moons": sum(result.outcome.shooter == seat for result in rounds),
        "queens": sum(result.queen == seat for result in rounds),
    }


def _board_entry(standing: Standing, result: Row, period: Period) -> Row:
    return {
        "guild_id": result["guild_id"],
        "period": period.value,
        "user_id": standing.user_id,
        "first_day": period.first_day(result["ended_at"]),
        "name": standing.human.name or "",
        "games": 1,
        "wins": int(standing.won),
        "moons": result["moons"],
    }

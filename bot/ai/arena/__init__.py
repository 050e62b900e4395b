"""Matches between two players, with the luck of the deal cancelled out."""

from bot.ai.arena.entrants import ArenaError, find_entrant
from bot.ai.arena.matches import Match, play_match
from bot.ai.arena.playing import play_game, play_round
from bot.ai.arena.results import Figure, Result, Tally, summarise

__all__ = [
    "ArenaError",
    "Figure",
    "Match",
    "Result",
    "Tally",
    "find_entrant",
    "play_game",
    "play_match",
    "play_round",
    "summarise",
]

"""The levels hard and expert, and the ranking of moves. docs/training.md explains them."""

from bot.ai.strong.compiling import SearchUnavailable
from bot.ai.strong.kernels import can_search, is_warm, warm_up
from bot.ai.strong.players import Expert, Hard
from bot.ai.strong.ranking import Estimate, rank

__all__ = [
    "Estimate",
    "Expert",
    "Hard",
    "SearchUnavailable",
    "can_search",
    "is_warm",
    "rank",
    "warm_up",
]

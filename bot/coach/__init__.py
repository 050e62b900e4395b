"""Hints and reviews. Both block while they think, so call them off the event loop."""

from bot.ai import can_search
from bot.coach.hints import Hint, hint, quick_hint
from bot.coach.reviews import Mistake, Review, review, second_opinions

__all__ = [
    "Hint",
    "Mistake",
    "Review",
    "can_search",
    "hint",
    "quick_hint",
    "review",
    "second_opinions",
]

"""Hints and reviews. Both block while they think, so call them off the event loop."""

from bot.ai import can_search
from bot.coach.hints import Hint, advise, hint, quick_hint
from bot.coach.reasons import Advice
from bot.coach.reviews import Mistake, Review, review, second_opinions
from bot.coach.wording import explain

__all__ = [
    "Advice",
    "Hint",
    "Mistake",
    "Review",
    "advise",
    "can_search",
    "explain",
    "hint",
    "quick_hint",
    "review",
    "second_opinions",
]

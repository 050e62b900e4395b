"""Hints and reviews. Both block while they think, so call them off the event loop."""

from bot.coach.hints import Hint, hint
from bot.coach.reviews import Mistake, Review, review

__all__ = ["Hint", "Mistake", "Review", "hint", "review"]

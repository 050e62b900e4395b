"""What outlasts a table: wins, ratings, boards, the daily deal, preferences and privacy."""

from bot.club.profiles import Wins
from bot.club.service import Club
from bot.club.settings import Preferences, ServerSettings

__all__ = ["Club", "Preferences", "ServerSettings", "Wins"]

"""The club's calendar. It keeps UTC, and its weeks start on Monday."""

from __future__ import annotations

from datetime import date, timedelta
from enum import StrEnum

from bot.tables import DAY


def day_of(time: float) -> int:
    """Days since 1970."""
    return int(time // DAY)


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(days=day)


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def first_day(self, time: float) -> int:
        """Of the period that holds `time`."""
        day = day_of(time)
        when = date_of(day)
        return day - {"today": 0, "week": when.weekday(), "month": when.day - 1, "all": day}[self]

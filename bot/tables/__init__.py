"""A table's life: lobby, seats, turns, clocks and results. It knows nothing of Discord."""

from bot.ai import LEVELS
from bot.storage.store import ReadFailed
from bot.storage.writer import CommitFailed
from bot.tables import game, lobby, seats
from bot.tables.clock import Alarm, Background, Clock
from bot.tables.keeper import Keeper
from bot.tables.refusals import AlreadySeated, NotSeated, Refusal, TableFull, Unavailable
from bot.tables.results import GameRecord, Standing
from bot.tables.service import FinishedRound, Limits, SetDeal, Tables
from bot.tables.snapshots import PlayerView, Snapshot, TableView
from bot.tables.state import (
    CLOCKS,
    DAY,
    Ending,
    Human,
    Kind,
    Options,
    Person,
    Place,
    Post,
    Presence,
    RoundResult,
    Status,
)
from bot.tables.uptime import Shards

__all__ = [
    "CLOCKS",
    "DAY",
    "LEVELS",
    "Alarm",
    "AlreadySeated",
    "Background",
    "Clock",
    "CommitFailed",
    "Ending",
    "FinishedRound",
    "GameRecord",
    "Human",
    "Keeper",
    "Kind",
    "Limits",
    "NotSeated",
    "Options",
    "Person",
    "Place",
    "PlayerView",
    "Post",
    "Presence",
    "ReadFailed",
    "Refusal",
    "RoundResult",
    "SetDeal",
    "Shards",
    "Snapshot",
    "Standing",
    "Status",
    "TableFull",
    "TableView",
    "Tables",
    "Unavailable",
    "game",
    "lobby",
    "seats",
]

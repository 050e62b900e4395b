"""A Discord on loopback, and people to use it, for tests and benchmarks of the real process."""

from benchmarks.loopback.faults import Fault, LongLimit
from benchmarks.loopback.people import Person
from benchmarks.loopback.process import BotProcess
from benchmarks.loopback.server import Discord
from benchmarks.loopback.world import Channel, Message

__all__ = ["BotProcess", "Channel", "Discord", "Fault", "LongLimit", "Message", "Person"]

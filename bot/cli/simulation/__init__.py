"""The one wrapper of SimCord: the real bot on a simulated Discord, for the demo and the tests.

SimCord patches discord.py's internals and this package leans on SimCord's, so its version is
pinned and nothing else imports it.
"""

from simcord import SetupError

from bot.cli.simulation.browser import serve_page
from bot.cli.simulation.members import Answer, Member
from bot.cli.simulation.messages import Component, Message
from bot.cli.simulation.traffic import Request
from bot.cli.simulation.world import Channel, Simulation, simulate

__all__ = [
    "Answer",
    "Channel",
    "Component",
    "Member",
    "Message",
    "Request",
    "SetupError",
    "Simulation",
    "serve_page",
    "simulate",
]

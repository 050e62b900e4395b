"""Plays a session, and gives what is wrong with its requests and what it left out."""

from collections import Counter
from collections.abc import Awaitable, Callable
from copy import deepcopy
from pathlib import Path

from benchmarks.conformance import coverage
from benchmarks.conformance.spec import Spec
from benchmarks.loopback import Discord
from benchmarks.loopback.server import Request
from bot.chat.commands import ROUTES

Session = Callable[[Discord, Path], Awaitable[list[str]]]


async def check(discord: Discord, folder: Path, *, spec: Spec, session: Session) -> list[str]:
    requests: list[Request] = []
    discord.listeners.append(lambda r: requests.append(r._replace(body=deepcopy(r.body))))
    problems = await session(discord, folder)
    violations = Counter(found for request in requests for found in spec.violations(request))
    answered = [each for each in discord.interactions.values() if each.acknowledged]
    commands = [c for guild in discord.guilds.values() for c in discord.slash_commands(guild)]
    wanted = coverage.offered(commands, ROUTES) | set(coverage.REQUESTS)
    unused = wanted - coverage.used(answered) - coverage.kinds(requests)
    print(f"{len(requests):,} requests, with {violations.total():,} violations")
    print(
        f"{len(wanted) - len(unused)} of {len(wanted)} commands, options, actions and requests used"
    )
    return [
        *(f"{violation} ({count} times)" for violation, count in violations.items()),
        *(f"Never used: {name}" for name in sorted(unused)),
        *problems,
    ]

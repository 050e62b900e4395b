"""Records a release in `saved/NAME/`: run `python -m tests.releases.record NAME` on its code.

The tests hold every later version to each folder there, so a released one is never rewritten.

| File | Holds |
|---|---|
| `rows` | The database that `story` left |
| `server` | The people and channels in it, their ids, and the time |
| `games`, `club`, `exports` | Its games, profiles, boards and exports, as the release had them |
| `commands`, `controls` | The slash commands, and each form of button and dropdown |
| `names` | The Python names, the command line, the settings and the metrics |
"""

import asyncio
import json
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.chat.commands import ROUTES
from bot.engine import format_cards
from tests.chat.kit import open_room
from tests.releases import controls, names, reading, rows, story
from tests.releases.server import Server
from tests.releases.tour import tour


async def record(url):
    """The contents of each file, by name."""
    server, sent = Server(story.PEOPLE, story.CHANNELS), controls.Collector()
    async with open_room(url, prepare=server.populate) as server.room:
        discord = server.room.discord
        discord.traffic.watchers.append(sent)
        games = await story.live(server)
        files = {
            "exports": {name: await reading.export(server.person(name)) for name in story.PEOPLE},
            "games": {name: _game(game) for name, game in games.items()},
            "club": await _club(server),
            "server": {"people": story.PEOPLE, "channels": story.CHANNELS, "ids": server.ids},
            "rows": await rows.dump(url),
            "names": {kind: describe() for kind, describe in names.PROGRAMS.items()},
            "commands": names.slash_commands(discord),
        }
        files["server"]["stopped_at"] = discord.now().timestamp()
        await tour(server, games)
    if unseen := set(ROUTES) - set(map(controls.action_of, sent.found)):
        sys.exit(f"Add these to the tour, which never saw them: {', '.join(sorted(unseen))}")
    return files | {"controls": dict(sorted(sent.found.items()))}


def _game(game):
    table, state = game.truth, game.truth.round
    facts = {"id": table.id, "channel": game.channel}
    facts["humans"] = {human.name: {"id": human.id, "seat": human.seat} for human in table.humans}
    if state is None or table.ending:
        return facts
    return facts | {
        "position": ".".join(map(str, table.position)),
        "totals": table.totals,
        "sheet": [result.outcome.scores for result in table.sheet],
        "dealt": [*map(format_cards, state.dealt)],
        "hands": [format_cards(state.hand(seat)) for seat in range(table.rules.players)],
        "played": " ".join(str(play.card) for play in state.public_view().plays),
        "legal": format_cards(state.legal_cards()),
        "picked": {seat: format_cards(cards) for seat, cards in table.picks.items()},
    }


async def _club(server):
    onlooker, boards, wins = server.person("Mod"), {}, {}
    for measure, period in product(reading.MEASURES, reading.PERIODS):
        page = await onlooker.command("leaderboard", by=measure, period=period)
        boards[f"{measure} {period}"] = reading.board(page, story.PEOPLE)
    for name in story.PEOPLE:
        places = (server.person(name), server.person(name, f"@{name}"))
        here, everywhere = [reading.games_won(await each.command("stats")) for each in places]
        wins[name] = {"here": here, "everywhere": everywhere}
    return {"boards": boards, "wins": wins}


def _as_text(value, depth=0):
    """JSON with a line for each small part, such as a row."""
    flat = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if isinstance(value, dict) and depth < 3 and len(flat) > 200:
        parts = (f"{json.dumps(key)}:{_as_text(part, depth + 1)}" for key, part in value.items())
        return "{\n" + ",\n".join(parts) + "\n}"
    if isinstance(value, list) and depth < 3 and len(flat) > 200:
        return "[\n" + ",\n".join(_as_text(part, 3) for part in value) + "\n]"
    return flat


def main(name):
    folder = Path(__file__).with_name("saved") / name
    if folder.exists():
        sys.exit(f"{name} is already recorded, and a release's record is never rewritten.")
    with TemporaryDirectory() as scratch:
        files = asyncio.run(record(f"sqlite+aiosqlite:///{Path(scratch, 'hearts.db')}"))
    folder.mkdir(parents=True)
    for stem, contents in files.items():
        (folder / f"{stem}.json").write_text(_as_text(contents) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])

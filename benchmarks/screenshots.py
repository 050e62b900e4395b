"""Screenshots of the demo on a phone and a desktop: every stage of a game, and the largest hand."""

from __future__ import annotations

import asyncio
import re
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Final
from unittest.mock import patch

import typer
from PIL import Image
from playwright.async_api import Browser, Page, async_playwright

from bot.cli.demo import demo_bot
from bot.cli.simulation import Member, Message, Simulation, serve_page
from bot.engine import Card, Rules, deal, parse_cards

SCREENS: Final = {"phone": (400, 1000, 2), "desktop": (1000, 1640, 1)}
"""Width, height and pixel density. Both are tall, so that no message is cut off."""
_BEST: Final = ("passing", "my-turn", "table", "moon", "game-over")
_MOON_ROUND: Final = 4
_MOON_HAND: Final = parse_cards("9C TC JC QC KC AC KD AD AS JH QH KH AH")
_CHROMIUMS: Final = ("chromium", "chromium-browser", "google-chrome", "chrome")


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    """The system's Chromium, or failing that Playwright's own. It resolves no host name."""
    path = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=[offline])
        try:
            yield browser
        finally:
            await browser.close()


class Player:
    """Passes and discards high, and otherwise plays low."""

    def __init__(self, member: Member) -> None:
        self.member = member

    @property
    def panel(self) -> Message:
        return [message for message in self.member.messages() if message.private_to][-1]

    @property
    def table(self) -> Message:
        public = (m for m in self.member.messages() if not (m.private_to or m.pings))
        return [*public][-1]

    @property
    def on_turn(self) -> bool:
        return "Your turn" in self.panel.text

    async def press(self, label: str, message: Message | None = None) -> None:
        message = message or self.panel
        await self.member.use(message, next(b for b in message.buttons if b.get("label") == label))

    async def pick(self) -> None:
        dropdown = self.panel.dropdowns[0]
        hand = [Card.parse(option["value"]) for option in dropdown["options"]]
        highest = sorted(hand, key=lambda card: card.rank)[-3:]
        await self.member.use(self.panel, dropdown, [*map(str, highest)])

    async def move(self) -> None:
        if self.panel.dropdowns:
            await self.pick()
            await self.press("Pass")
        elif self.on_turn:
            legal = [b for b in self.panel.buttons if "emoji" in b and not b.get("disabled")]
            choose = max if "Your turn: no" in self.panel.text else min
            best = choose(legal, key=lambda button: Card.parse(button["custom_id"][-2:]).rank)
            await self.member.use(self.panel, best)


class Studio:
    def __init__(self, simulation: Simulation, folder: Path) -> None:
        self.simulation, self.folder = simulation, folder
        self.pages: dict[str, Page] = {}
        self.players = [Player(simulation.add_member(name)) for name in ("Ada", "Ben")]

    async def play_until(self, done: Callable[[], object]) -> None:
        for _ in range(5000):
            await self.simulation.wait(0.5)
            for player in self.players:
                if done():
                    return
                await player.move()
        raise RuntimeError("the game never reached the scene")

    async def shoot(self, scene: str, message: Message) -> None:
        """On a phone the one message, and on a desktop the channel around it."""
        for screen, page in self.pages.items():
            async with page.expect_response("**/api/state"):
                pass
            await page.wait_for_timeout(700)
            await page.wait_for_function("() => window.simcordPreview.ready")
            shown = page.locator(f'article[data-message-id="{message.id}"]')
            await shown.scroll_into_view_if_needed()
            path = self.folder / f"{scene}-{screen}.png"
            await (shown if screen == "phone" else page).screenshot(path=path)
            if screen == "phone" and (box := await shown.bounding_box()):
                print(f"{scene:<14} {box['height']:4.0f} px high on a phone")

    async def tour(self) -> None:
        ada, ben = self.players
        await ada.member.command("hearts start")
        await ben.press("Join", ben.table)
        await self.shoot("lobby", ada.table)
        await ada.press("House rules")
        await self.shoot("house-rules", ada.panel)
        await ada.press("Deal")
        await ada.pick()
        await self.shoot("passing", ada.panel)
        await ada.press("Pass")
        await ben.move()
        await self.shoot("received", ada.panel)
        await self.play_until(lambda: ada.on_turn)
        await self.shoot("my-turn", ada.panel)
        await self.play_until(lambda: "Round 2 ·" in ada.panel.text)
        await self.shoot("round-result", ada.panel)
        await self.play_until(lambda: ada.on_turn and self._well_into_a_trick(ada))
        await self.shoot("mid-round", ada.panel)
        await self.shoot("table", ada.table)
        await ada.press("Cards")
        await self.shoot("cards", ada.panel)
        await ada.move()
        await self.play_until(lambda: "Waiting" in ada.panel.text)
        await self.shoot("waiting", ada.panel)
        await self.play_until(lambda: "the moon" in ada.table.text)
        await self.shoot("moon", ada.table)
        await self.play_until(lambda: "Game over" in ada.table.text)
        await self.shoot("game-over", ada.table)
        await ada.member.command("hearts scores")
        await self.shoot("scores", ada.panel)
        await ada.member.command("hearts start", solo=True, players=3)
        await self.play_until(lambda: ada.on_turn)
        await self.shoot("17-cards", ada.panel)

    @staticmethod
    def _well_into_a_trick(player: Player) -> bool:
        text = player.panel.text
        played = sum(bool(re.match("<:[2-9TJQKA]", line)) for line in text.splitlines())
        return "hearts broken" in text and "follow" in text and played == 3


class _Dealer:
    """Seeded deals, and in the round with no pass a hand that cannot lose a trick."""

    def __init__(self, seed: int) -> None:
        self._rng, self._dealt = Random(seed), 0

    def __call__(self, rules: Rules, _: Random) -> tuple[tuple[Card, ...], ...]:
        self._dealt += 1
        if self._dealt != _MOON_ROUND:
            return deal(rules, self._rng)
        rest = [card for card in rules.deck if card not in _MOON_HAND]
        self._rng.shuffle(rest)
        return (_MOON_HAND, *(tuple(rest[seat::3]) for seat in range(3)))


async def _photograph(folder: Path, seed: int) -> None:
    with (
        patch("bot.tables.game.deal", _Dealer(seed)),
        patch("bot.tables.game._SHUFFLER", Random(seed)),
        patch("bot.tables.lobby.secrets", SimpleNamespace(randbits=lambda _: seed)),
        patch("bot.ai.warm_up", lambda: None),
    ):
        async with chromium() as browser, demo_bot(live=False) as simulation:
            studio = Studio(simulation, folder)
            async with serve_page(simulation, [p.member for p in studio.players]) as served:
                for screen, (width, height, density) in SCREENS.items():
                    page = studio.pages[screen] = await browser.new_page(
                        viewport={"width": width, "height": height}, device_scale_factor=density
                    )
                    await page.goto(served.url)
                await studio.tour()


def _keep_the_best(folder: Path, images: Path) -> None:
    images.mkdir(parents=True, exist_ok=True)
    for scene in _BEST:
        picture = Image.open(folder / f"{scene}-phone.png").convert("RGB")
        small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
        small.save(images / f"{scene}.png", optimize=True)


def main(folder: Path = Path("build/screenshots"), seed: int = 1, best: Path | None = None) -> None:
    """`best` is a folder for small copies of the few that the docs show."""
    folder.mkdir(parents=True, exist_ok=True)
    asyncio.run(_photograph(folder, seed))
    if best is not None:
        _keep_the_best(folder, best)
    print(f"The pictures are in {folder}")


if __name__ == "__main__":
    typer.run(main)

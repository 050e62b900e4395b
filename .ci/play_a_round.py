"""Plays a round against `expert` by clicking, with whichever hearts-bot is installed."""

import asyncio
import re
import sys
from pathlib import Path

import bot
from bot.ai import LEVELS
from bot.cli.demo import demo_bot

CARD = re.compile(r":(10|[2-9TJQKA])[CDHS]$")


async def play_a_round() -> int:
    clicked = 0
    async with demo_bot(live=False, pace=0) as simulation:
        ann = simulation.add_member("Ann")
        await ann.command("hearts start", solo=True, computers=LEVELS[-1])
        for _ in range(200):
            panel = [message for message in ann.messages() if message.private_to][-1]
            if "Round 2" in panel.text and clicked:
                assert not simulation.errors, simulation.errors
                return clicked
            enabled = [button for button in panel.buttons if not button.get("disabled")]
            if cards := [b for b in enabled if CARD.search(b.get("custom_id", ""))]:
                await ann.use(panel, cards[0])
                clicked += 1
            elif send := [b for b in enabled if b.get("label", "").startswith("Pass")]:
                await ann.use(panel, send[0])
            elif panel.dropdowns:
                hand = panel.dropdowns[0]
                await ann.use(panel, hand, [option["value"] for option in hand["options"][:3]])
            await simulation.wait(2)
    sys.exit(f"The round did not end. The panel says:\n{panel.text}")


if not Path(bot.__file__).is_relative_to(sys.prefix):
    sys.exit(f"{bot.__file__} is not an installed copy.")
print(
    f"The installed wheel played a round, in which Ann chose {asyncio.run(play_a_round())} cards."
)

"""Outside scripts run `create_bot()` on SimCord as it comes, without this project's wrapper."""

import pytest
import simcord

from bot.app import create_bot
from bot.cli.simulation import Member
from tests.chat.audit import card_of


@pytest.mark.parametrize("pace", ["0", "0.02"])
async def test_the_bot_settles_after_every_action_of_a_pass_and_a_trick(
    sqlite_url, monkeypatch, pace
):
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    monkeypatch.setenv("HEARTS_PACE", pace)
    monkeypatch.setattr("bot.ai.warm_up", lambda: None)
    monkeypatch.setattr("bot.chat.emojis.card_face", lambda _: b"\x89PNG\r\n\x1a\n")
    bot = create_bot()
    async with simcord.run(bot, settle_timeout=10) as env:
        try:
            server = env.create_guild()
            channel = server.create_text_channel("hearts")
            ann = Member(server.add_member(env.create_user("Ann")), channel)
            panel = (await ann.command("hearts start", solo=True)).messages[-1]
            [dropdown] = panel.dropdowns
            await ann.use(panel, dropdown, [option["value"] for option in dropdown["options"][:3]])
            for wanted in (lambda button: button.get("label") == "Pass", card_of):
                panel = ann.messages()[-1]
                enabled = (button for button in panel.buttons if not button.get("disabled"))
                await ann.use(panel, next(filter(wanted, enabled)))
            assert "Your turn" in ann.messages()[-1].text
            assert "trick 2 of 13" in ann.messages()[-1].text
        finally:
            await bot.close()

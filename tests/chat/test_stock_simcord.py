"""Outside scripts run `create_bot()` on SimCord as it comes, without this project's wrapper."""

from contextlib import asynccontextmanager

import pytest
import simcord

from bot.app import create_bot
from bot.cli.simulation import Member
from tests.chat.audit import card_of


@asynccontextmanager
async def two_members(sqlite_url, monkeypatch, pace, **options):
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    monkeypatch.setenv("HEARTS_PACE", pace)
    monkeypatch.setattr("bot.ai.warm_up", lambda: None)
    monkeypatch.setattr("bot.chat.transport.emojis.card_face", lambda _: b"\x89PNG\r\n\x1a\n")
    bot = create_bot()
    async with simcord.run(bot, **options) as env:
        try:
            server = env.create_guild()
            channel = server.create_text_channel("hearts")
            users = map(env.create_user, ("Ann", "Bob"))
            yield env, *(Member(server.add_member(user), channel) for user in users)
        finally:
            await bot.close()


async def press(member, label):
    found = [(m, b) for m in member.messages() for b in m.buttons if label in b.get("label", "")]
    await member.use(*found[-1])


@pytest.mark.parametrize("pace", ["0", "0.02"])
async def test_the_bot_settles_after_every_action_of_a_pass_and_a_trick(
    sqlite_url, monkeypatch, pace
):
    async with two_members(sqlite_url, monkeypatch, pace, settle_timeout=10) as (_, ann, _):
        panel = (await ann.command("hearts start", solo=True)).messages[-1]
        [dropdown] = panel.dropdowns
        await ann.use(panel, dropdown, [option["value"] for option in dropdown["options"][:3]])
        for wanted in (lambda button: button.get("label") == "Pass", card_of):
            panel = ann.messages()[-1]
            enabled = (button for button in panel.buttons if not button.get("disabled"))
            await ann.use(panel, next(filter(wanted, enabled)))
        assert "Your turn" in ann.messages()[-1].text
        assert "trick 2 of 13" in ann.messages()[-1].text


async def test_the_bot_settles_when_a_clock_runs_out_as_time_is_advanced(
    sqlite_url, monkeypatch, caplog
):
    monkeypatch.setattr("bot.storage.writer.SPACING", 0.05)  # so that some commit has to wait
    # SimCord would wait for the reminder at 10 s if it had that long, and then have no time left.
    async with two_members(sqlite_url, monkeypatch, "0") as (env, ann, bob):
        await ann.command("hearts start", clock="30s")
        await press(bob, "Join")
        await press(ann, "Deal")
        for _ in range(2):
            await env.advance_time(31)
        assert "Pass three cards" not in (await ann.command("hearts hand")).messages[-1].text
    assert "could not be saved" not in caplog.text

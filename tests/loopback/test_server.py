"""The loopback Discord refuses what Discord refuses. Otherwise its benchmarks prove nothing."""

import aiohttp
import pytest

from benchmarks.loopback import BotProcess, Fault, LongLimit, Person, bare_client, world
from benchmarks.loopback.people import until


def button(custom_id="a", **fields):
    return {"type": 2, "style": 2, "label": "Go", "custom_id": custom_id, **fields}


def row(*buttons):
    return {"type": 1, "components": list(buttons)}


def text(content="Hello"):
    return {"type": 10, "content": content}


def layout(*components, **fields):
    return {"flags": world.COMPONENTS_V2, "components": list(components), **fields}


@pytest.fixture
def channel(discord):
    return discord.add_channel()


@pytest.fixture
async def api(discord):
    """Makes a request as the bot, and gives its error code, or else its HTTP status."""
    settings = discord.environment
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as session:

        async def api(method, path, body=None, **options):
            url = settings["DISCORD_API_URL"] + path
            async with session.request(method, url, json=body, **options) as response:
                api.headers = response.headers
                is_json = response.content_type == "application/json"
                api.answer = await response.json() if is_json else None
                return (isinstance(api.answer, dict) and api.answer.get("code")) or response.status

        yield api


@pytest.fixture
def send(api, channel):
    return lambda body: api("POST", f"/channels/{channel.id}/messages", body)


@pytest.fixture
async def command(discord, channel):
    return discord.interact(world.COMMAND, Person(discord, "Ann", channel).user, channel, {})


@pytest.fixture
def events(discord, monkeypatch):
    """What the gateway is given to send, as pairs of name and data."""
    sent = []
    monkeypatch.setattr(discord.gateway, "dispatch", lambda _, *event: sent.append(event[:2]))
    return sent


def respond(api, interaction, kind=4):
    body = {"type": kind, "data": {"content": "Hello", "flags": world.EPHEMERAL}}
    return api("POST", f"/interactions/{interaction.id}/{interaction.token}/callback", body)


def edit_original(api, interaction):
    return api("PATCH", f"/webhooks/1/{interaction.token}/messages/@original", {"content": "New"})


@pytest.mark.parametrize(
    "body",
    [
        layout(*[text()] * 41),
        layout(text("x" * 2001), text("x" * 2000)),
        layout(text(), content="Hello"),
        layout(row(*[button(str(n)) for n in range(6)])),
        layout(row(button("same"), button("same"))),
        layout(row(button("x" * 101))),
        layout(row(button(label="x" * 81))),
        layout(row(button(emoji={"name": "🂭"}))),
        layout(row(button(emoji={"name": "gone", "id": "123"}))),
        layout(row({"type": 3, "custom_id": "a", "options": []})),
        layout({"type": 12, "items": [{"media": {"url": "attachment://missing.png"}}]}),
    ],
)
async def test_a_message_over_a_limit_is_refused(send, channel, body):
    assert await send(body) == 50035
    assert not channel.messages


async def test_a_message_at_the_limits_is_sent(send):
    assert await send(layout(*[text("x" * 100)] * 40)) == 200


async def test_a_response_is_due_in_three_seconds(api, command):
    command.created -= 3.01
    assert await respond(api, command) == 10062


async def test_an_interaction_takes_one_response(api, command):
    assert [await respond(api, command), await respond(api, command)] == [200, 40060]


async def test_a_defer_shows_nothing_until_it_is_edited(api, command):
    await respond(api, command, kind=5)
    assert command.shown_after is None
    await edit_original(api, command)
    assert command.shown_after > 0


async def test_a_token_lives_from_its_response_for_fifteen_minutes(api, command):
    assert await edit_original(api, command) == 10015
    await respond(api, command)
    assert await edit_original(api, command) == 200
    command.created -= 900
    assert await edit_original(api, command) == 50027


async def test_a_token_takes_five_requests_in_five_seconds(api, command):
    await respond(api, command)
    assert [await edit_original(api, command) for _ in range(6)] == [200] * 5 + [429]


async def test_a_channel_takes_five_requests_in_five_seconds(discord, api, send):
    assert [await send({"content": "Hello"}) for _ in range(6)] == [200] * 5 + [429]
    assert api.headers["X-RateLimit-Remaining"] == "0"
    assert discord.rate_limited == {"channel": 1}


async def test_the_whole_bot_has_fifty_requests_a_window(discord, api):
    discord.global_limit.seconds = 60
    assert [await api("GET", "/users/@me") for _ in range(51)] == [200] * 50 + [429]


async def test_a_message_whose_answer_was_lost_is_not_sent_twice(discord, send, channel):
    discord.faults.cue("send_message", Fault.APPLIED_THEN_ERROR)
    body = {"content": "Hello", "nonce": "1", "enforce_nonce": True}
    assert await send(body) == 502
    assert len(channel.messages) == 1
    assert await send(body) == 200
    assert len(channel.messages) == 1


async def test_an_upload_needs_attach_files(api, channel):
    def upload():
        form = aiohttp.FormData({"payload_json": "{}"})
        form.add_field("files[0]", b"picture", filename="table.png")
        return api("POST", f"/channels/{channel.id}/messages", data=form)

    assert await upload() == 200
    channel.permissions &= ~world.ATTACH_FILES
    assert await upload() == 50013


async def test_a_new_message_reopens_an_archived_thread_unless_it_is_locked(discord, api, channel):
    thread = discord.add_channel(parent=channel)
    path, body = f"/channels/{thread.id}/messages", {"content": "Hello"}
    message = discord.post(thread, body)
    discord.set_thread(thread, archived=True)
    assert await api("PATCH", f"{path}/{message.id}", body) == 50083
    assert await api("POST", path, body) == 200
    assert await api("PATCH", f"{path}/{message.id}", body) == 200
    discord.set_thread(thread, archived=True, locked=True)
    assert await api("POST", path, body) == 160005


async def test_a_global_limit_holds_every_request_with_the_bots_token(discord, api, send, command):
    discord.faults.cue("send_message", LongLimit("global", 60))
    assert await send({"content": "Hello"}) == 429
    assert await api("GET", "/users/@me") == 429
    assert (api.answer["global"], api.headers["X-RateLimit-Scope"]) == (True, "global")
    assert [await respond(api, command), await edit_original(api, command)] == [200, 200]
    assert not discord.rate_limited
    discord.faults.limit_globally(0)
    assert await send({"content": "Hello"}) == 200


@pytest.mark.parametrize("scope", ["shared", "user"])
async def test_a_long_limit_holds_one_route_in_one_channel(discord, api, send, channel, scope):
    body = {"content": "Hello"}
    discord.faults.cue("send_message", LongLimit(scope, 60))
    assert [await send(body), await send(body)] == [429, 429]
    assert api.headers["X-RateLimit-Scope"] == scope
    assert ("X-RateLimit-Remaining" in api.headers) == (scope == "user")
    assert await api("GET", f"/channels/{channel.id}") == 200
    assert await api("POST", f"/channels/{discord.add_channel().id}/messages", body) == 200


async def test_long_limits_at_random_spare_responses(discord, api, command):
    discord.faults.long_limits = 1
    assert [await respond(api, command), await edit_original(api, command)] == [200, 429]


async def test_a_channel_takes_thirty_follow_ups_whatever_their_tokens(discord, api, channel):
    async def follow_up(where):
        interaction = discord.interact(world.COMMAND, Person(discord, "Ann", where).user, where, {})
        await respond(api, interaction)
        body = {"content": "Hello", "flags": world.EPHEMERAL}
        return await api("POST", f"/webhooks/1/{interaction.token}", body)

    assert [await follow_up(channel) for _ in range(31)] == [200] * 30 + [429]
    assert api.headers["X-RateLimit-Scope"] == "shared"
    assert round(api.answer["retry_after"]) <= 40
    assert await follow_up(discord.add_channel()) == 200


async def test_a_flaky_emoji_is_refused_and_is_not_the_bots_fault(discord, send):
    discord.emojis["1"] = {"id": "1", "name": "QS"}
    body = layout(row(button(emoji=discord.emojis["1"])))
    discord.faults.flaky_emoji = 1
    assert [await send(body), await send(layout(row(button())))] == [50035, 200]
    assert (discord.faults.emojis_refused, discord.malformed) == (1, [])
    discord.faults.flaky_emoji = 0
    assert await send(body) == 200


async def test_a_private_thread_is_shut_until_the_bot_is_mentioned(discord, api, channel, events):
    discord.set_permissions(channel, world.INVITED_WITH & ~world.ATTACH_FILES)
    events.clear()
    thread = discord.add_channel(parent=channel, private=True)
    ann, path = Person(discord, "Ann", thread), f"/channels/{thread.id}/messages"
    ann.say("Hello")
    discord.set_thread(thread, archived=False)
    assert await respond(api, discord.interact(world.COMMAND, ann.user, thread, {})) == 200
    assert await api("POST", path, {"content": "Hello"}) == 50001
    ((name, data),) = events
    assert (name, data["app_permissions"]) == ("INTERACTION_CREATE", str(channel.permissions))
    assert channel.guild.json(discord.bot)["threads"] == []

    events.clear()
    ann.mention_the_bot()
    names = [name for name, _ in events]
    assert names == ["THREAD_CREATE", "THREAD_MEMBERS_UPDATE", "MESSAGE_CREATE", "MESSAGE_CREATE"]
    assert events[0][1]["member"]["user_id"] == str(discord.bot.id)
    assert await api("POST", path, {"content": "Hello"}) == 200


async def test_buttons_are_dead_in_a_locked_thread(discord, channel, events):
    ann = Person(discord, "Ann", discord.add_channel(parent=channel))
    discord.post(ann.channel, layout(row(button())), viewer=ann.user)
    events.clear()
    discord.set_thread(ann.channel, archived=False, locked=True)
    assert not (await ann.press("Go")).acknowledged
    ((name, data),) = events
    assert (name, data["thread_metadata"]["locked"]) == ("THREAD_UPDATE", True)


async def test_the_bot_may_archive_its_own_thread_but_not_delete_it(discord, api, channel):
    assert await api("POST", f"/channels/{channel.id}/threads", {"name": "T", "type": 11}) == 200
    thread, others = discord.channels[int(api.answer["id"])], discord.add_channel(parent=channel)
    (notice,) = channel.messages.values()
    assert (notice.json()["type"], notice.id, notice.content) == (18, thread.id, "T")
    assert await api("PATCH", f"/channels/{channel.id}/messages/{notice.id}", {}) == 50021
    assert await api("DELETE", f"/channels/{channel.id}/messages/{notice.id}") == 204
    assert await api("PATCH", f"/channels/{others.id}", {"archived": True}) == 50013
    assert await api("PATCH", f"/channels/{thread.id}", {"locked": True}) == 50013
    assert await api("PATCH", f"/channels/{thread.id}", {"archived": True}) == 200
    assert thread.archived
    assert await api("DELETE", f"/channels/{thread.id}") == 50013
    discord.set_permissions(channel, world.INVITED_WITH | world.MANAGE_THREADS)
    assert await api("DELETE", f"/channels/{thread.id}") == 200
    assert thread.id not in discord.channels


async def test_a_servers_commands_show_beside_the_global_ones(discord, api, channel):
    body = [{"name": "hearts", "description": "Play"}]
    assert await api("PUT", "/applications/1/commands", body) == 200
    assert await api("PUT", f"/applications/1/guilds/{channel.guild.id}/commands", body) == 200
    assert await api("PUT", "/applications/1/guilds/1/commands", body) == 50001
    assert len(discord.slash_commands(channel.guild)) == 2
    assert len(discord.slash_commands(discord.add_guild())) == 1


async def test_a_sync_must_keep_the_entry_point(discord, api):
    entry_point, hearts = discord.add_entry_point(), {"name": "hearts", "description": "Play"}
    assert await api("PUT", "/applications/1/commands", [hearts]) == 50240
    assert await api("PUT", "/applications/1/commands", [hearts, entry_point]) == 200


async def test_only_plain_content_gives_a_notification_its_text(discord, channel):
    ann = Person(discord, "Ann", channel)
    ping = f"<@{ann.user.id}> it is your turn"
    discord.post(channel, layout(text(ping)))
    discord.edit(discord.post(channel, {"content": ping}), {"content": f"{ping}!"})
    assert ann.notifications == ["", ping]


async def test_discord_py_answers_commands_and_clicks_across_a_resume(discord, channel, tmp_path):
    ann, bob = Person(discord, "Ann", channel), Person(discord, "Bob", channel)
    async with BotProcess(discord, tmp_path, bare_client.COMMAND):
        await ann.command("ping")
        assert ann.reads("Pong")
        assert not bob.reads("Pong")
        discord.post(channel, layout(text(), row(button())), viewer=ann.user)
        discord.gateway.drop()
        assert (await ann.press("Go")).shown_after
        await until(lambda: discord.gateway.handshakes == {"identified": 1, "resumed": 1})

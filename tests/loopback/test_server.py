"""The loopback Discord refuses what Discord refuses. Otherwise its benchmarks prove nothing."""

import aiohttp
import pytest

from benchmarks.loopback import BotProcess, Fault, Person, bare_client, world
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
                return (is_json and (await response.json()).get("code")) or response.status

        yield api


@pytest.fixture
def send(api, channel):
    return lambda body: api("POST", f"/channels/{channel.id}/messages", body)


@pytest.fixture
async def command(discord, channel):
    return discord.interact(world.COMMAND, Person(discord, "Ann", channel).user, channel, {})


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

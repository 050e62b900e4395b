"""The conformance run fails on a request that breaks the document, and on what was never used."""

import aiohttp
import pytest

from benchmarks.conformance import check, coverage
from benchmarks.conformance.spec import Spec
from benchmarks.loopback import Person, world
from benchmarks.loopback.server import Request

JSON, FORM = "application/json", "multipart/form-data"
MESSAGE = {"schema": {"$ref": "#/components/schemas/Message"}}
SPEC = Spec(
    {
        "paths": {
            "/channels/{id}/messages": {
                "parameters": [{"name": "id", "in": "path", "schema": {"type": "integer"}}],
                "post": {
                    "parameters": [{"name": "wait", "in": "query", "schema": {"type": "boolean"}}],
                    "requestBody": {"required": True, "content": {JSON: MESSAGE, FORM: MESSAGE}},
                },
            }
        },
        "components": {
            "schemas": {
                "Message": {
                    "anyOf": [{"type": "null"}, {"properties": {"content": {"maxLength": 5}}}]
                }
            }
        },
    }
)
GOOD = Request("POST", "/channels/1/messages", {"wait": "1"}, JSON, {"content": "Hello"})


def test_a_request_that_fits_has_no_violation():
    assert SPEC.violations(GOOD) == []
    assert SPEC.violations(GOOD._replace(content_type=FORM, files=("files[0]",))) == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"path": "/channels/1/massages"}, "no such path"),
        ({"path": "/channels/one/messages"}, "path parameter id is not valid"),
        ({"method": "PUT"}, "no such method"),
        ({"query": {"wait": "soon"}}, "query parameter wait is not valid"),
        ({"query": {"weight": "1"}}, "query parameter weight is unknown"),
        ({"content_type": None}, "the body is missing"),
        ({"content_type": "text/plain"}, "no body of text/plain"),
        ({"body": {"content": "Hello!"}}, "body.content"),
        ({"content_type": FORM, "files": ("files[0]",), "body": {"content": "Hello!"}}, "content"),
        ({"content_type": FORM, "files": ("picture",)}, "a file is in picture"),
    ],
)
def test_each_part_of_a_request_is_checked(change, words):
    (violation,) = SPEC.violations(GOOD._replace(**change))
    assert words in violation


@pytest.fixture
def run(discord, tmp_path, monkeypatch):
    """Checks a session that sends one message, with a bot of one command and two actions."""
    monkeypatch.setattr(check, "ROUTES", ["deal", "join"])
    monkeypatch.setattr(coverage, "REQUESTS", ["POST /channels/*/messages"])
    card = {"name": "card", "type": 3, "autocomplete": True}
    discord.commands["play"] = {"id": "1", "name": "play", "type": 1, "options": [card]}
    ann = Person(discord, "Ann", discord.add_channel())
    deeds = {
        "action deal": (world.CLICK, {"custom_id": "hearts:deal:1"}),
        "action join": (world.CLICK, {"custom_id": "hearts:join:1"}),
        "/play card:": (world.COMMAND, {"name": "play", "options": [card]}),
        "/play card: (autocomplete)": (
            world.AUTOCOMPLETE,
            {"name": "play", "options": [card | {"focused": True}]},
        ),
    }

    def run(content="Hello", without=None):
        async def session(discord, _):
            for name, (kind, data) in deeds.items():
                discord.interact(kind, ann.user, ann.channel, data).acknowledged = name != without
            url = f"{discord.environment['DISCORD_API_URL']}/channels/{ann.channel.id}/messages"
            async with aiohttp.request("POST", url, json={"content": content}):
                return []

        return check.check(discord, tmp_path, spec=SPEC, session=session)

    return run


async def test_a_session_that_fits_and_uses_everything_passes(run):
    assert await run() == []


async def test_a_violation_fails(run):
    (problem,) = await run(content="Hello!")
    assert "body.content" in problem


@pytest.mark.parametrize("name", ["action join", "/play card:", "/play card: (autocomplete)"])
async def test_something_unused_fails(run, name):
    assert f"Never used: {name}" in await run(without=name)


async def test_a_kind_of_request_that_is_never_made_fails(run, monkeypatch):
    monkeypatch.setattr(coverage, "REQUESTS", ["POST /channels/*/threads"])
    assert await run() == ["Never used: POST /channels/*/threads"]

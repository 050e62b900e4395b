"""People who press anything in sight, old or new, while time passes and the bot restarts."""

from random import Random

import pytest

from tests.chat.kit import open_room, play_until

COMMANDS = "start hand table scores stats leave end rules help settings tables"
# These take seconds of thought each, and have tests of their own.
SLOW = (":review:", ":hint:", "hard", "expert")


def controls_of(message):
    controls = (c for c in (*message.buttons, *message.dropdowns) if not c.get("disabled"))
    return [c for c in controls if not any(word in c.get("custom_id", "hard") for word in SLOW)]


async def press_anything(person, remembered, rng):
    visible = person.messages()
    remembered += visible[-2:]
    still_there = {message.id for message in visible}
    stale = [message for message in remembered[-12:] if message.id in still_there]
    messages = [m for m in (stale if rng.random() < 0.3 else visible[-4:]) if controls_of(m)]
    if not messages:
        await person.command("start")
        return
    message = rng.choice(messages)
    control, values = rng.choice(controls_of(message)), None
    if "max_values" in control:
        offered = [o["value"] for o in control.get("options", ()) if o["value"] not in SLOW]
        values = rng.sample(offered, rng.randint(control["min_values"], control["max_values"]))
    answer = await person.member.use(message, control, values)
    assert answer.kind not in (None, "deferred"), control


async def fidget(room, rng, steps):
    people = [*await room.table_for("Ann", "Ben", "Cat"), room.person("Mo", manage_messages=True)]
    remembered = {person: [] for person in people}
    for _ in range(steps):
        person, chance = rng.choice(people), rng.random()
        if chance < 0.005:
            await room.restart(down_for=rng.choice([1, 1000]))
        elif chance < 0.08:
            await room.wait(rng.choice([1, 1, 35, 100, 1000]))
        elif chance < 0.12:
            await person.member.say("chatter")
        elif chance < 0.2:
            await person.command(rng.choice(COMMANDS.split()))
        else:
            await press_anything(person, remembered[person], rng)
            await room.wait(0.25)
    return people


@pytest.mark.parametrize(("seed", "pace"), [(1, 0), (2, 1)])
async def test_every_click_is_answered_and_nothing_leaks_or_breaks(sqlite_url, seed, pace):
    async with open_room(sqlite_url, seed=seed, pace=pace) as room:
        await fidget(room, Random(seed), 300)
        newcomer = await room.solo("Zoe")
        await play_until(lambda: len(newcomer.hand) == 11, newcomer)
        assert room.audit.count > 300

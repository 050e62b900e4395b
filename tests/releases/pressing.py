"""Presses a control by its id alone, as on a message that an earlier release left behind."""

from tests.chat.kit import BEAT, labels

BUTTON, DROPDOWN, CHANNEL_DROPDOWN = 2, 3, 8
_CONFIRMING = ("End the game", "Ask the others", "Leave")


async def press(person, custom_id, values=None, *, public=False):
    """Returns the message that answered, or None if the click was only acknowledged."""
    room = person.room
    if public:
        traffic = room.discord.traffic
        traffic.create_message(person.member.channel.id, traffic.bot_user.id, "An old message")
        message = person.messages()[-1]
    else:
        message = await person.command("help")  # A private message that belongs to no table.
    control = {"type": BUTTON, "custom_id": custom_id}
    if values is not None:
        control |= {"type": CHANNEL_DROPDOWN, "min_values": 0, "max_values": 25}
        if all(isinstance(value, str) for value in values):
            control |= {"type": DROPDOWN, "options": [{"value": value} for value in values]}
    answer = await person.member.use(message, control, values)
    assert answer.kind not in (None, "deferred"), f"{custom_id} was not answered"
    await room.wait(BEAT)
    return answer.messages[-1] if answer.messages else None


async def confirm(person, answer, is_done):
    """Say yes to `answer`, unless the deed needed no confirmation."""
    if not await is_done():
        asked = [label for label in _CONFIRMING if label in labels(answer)]
        assert asked, f"Neither done nor asked about:\n{answer.text}"
        await person.click(asked[0], on=answer)
        assert await is_done()

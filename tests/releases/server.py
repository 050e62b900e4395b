"""The same people and channels, with the same ids, in every simulated Discord.

Stored rows cannot be given new ids, because a daily try is keyed by a hash of its user's.
"""

from tests.chat.kit import Person


class Server:
    """`people` maps names to permissions. Pass `populate` to `open_room` as `prepare`."""

    def __init__(self, people, channels):
        self.people, self.channel_names = people, channels
        self.members, self.channels = {}, {}
        self.room = None

    def populate(self, discord):
        # An id is made from the time, so a second apiece keeps each independent of the others.
        for name, permissions in self.people.items():
            discord.traffic.advance_clock(1)
            self.members[name] = discord.add_member(name, **permissions)
            self.channels[f"@{name}"] = self.members[name].direct_messages
        for name in self.channel_names:
            discord.traffic.advance_clock(1)
            self.channels[name] = discord.add_channel(name)
        self.channels["hearts"] = discord.channel

    @property
    def ids(self):
        known = {**self.members, **self.channels, "server": self.channels["hearts"].guild}
        return {name: each.id for name, each in known.items()}

    def person(self, name, channel="hearts"):
        """Somebody looking at a channel. `@Ann` is Ann's direct messages."""
        return Person(self.room, self.members[name]).at(self.channels[channel])

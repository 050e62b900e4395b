"""A refusal of chat's own. Those from below are codes, which `views.refusals` words."""

from __future__ import annotations

from bot.text import Reader


class Declined(Exception):
    """Nothing was changed. `message` is a marked sentence, and `values` fill it in."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self._message, self._values = message, values

    def explain(self, reader: Reader) -> str:
        return reader.say(self._message, **self._values)

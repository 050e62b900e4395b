"""Collects the form of every control that the bot sends, such as `hearts:play:{table}:...`."""

import re

_CARD = "[2-9TJQKA][CDSH]"
_ARGUMENTS = {
    _CARD: "{card}",
    rf"{_CARD}(\.{_CARD})+": "{cards}",
    r"\d+\.\d+": "{position}",
    r"\d+": "{number}",
}
_VALUES_VARY = ("pick", "choose", "remove", "summary", "step", "games")
"""Dropdowns of cards, people, rounds, tricks and games."""


def action_of(form):
    return form.split(":")[1]


def form_of(custom_id):
    prefix, action, table, *arguments = custom_id.split(":")
    general = (
        next((name for shape, name in _ARGUMENTS.items() if re.fullmatch(shape, each)), each)
        for each in arguments
    )
    return ":".join((prefix, action, table if table == "0" else "{table}", *general))


def key(form, *, dropdown, public):
    return f"{form} {'public' if public else 'private'} {'dropdown' if dropdown else 'button'}"


class Collector:
    """A watcher of messages. `found` has each control's key, and the fixed values it offers."""

    def __init__(self):
        self.found = {}

    def __call__(self, message, is_new):
        for control in (*message.buttons, *message.dropdowns):
            if "custom_id" in control and not control.get("disabled"):
                form, dropdown = form_of(control["custom_id"]), control in message.dropdowns
                name = key(form, dropdown=dropdown, public=not message.private_to)
                options = () if action_of(form) in _VALUES_VARY else control.get("options", ())
                values = {*self.found.get(name, ()), *(option["value"] for option in options)}
                self.found[name] = sorted(values)

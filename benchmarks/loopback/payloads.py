"""Discord's limits on what a bot sends."""

import unicodedata
from collections.abc import Container, Mapping, Sequence
from typing import Any

from benchmarks.loopback.errors import require

Json = dict[str, Any]

ROW, BUTTON, SELECT, SECTION, TEXT, THUMBNAIL, GALLERY = 1, 2, 3, 9, 10, 11, 12
FILE, SEPARATOR, CONTAINER = 13, 14, 17
_SELECTS = frozenset({SELECT, 5, 6, 7, 8})
_BLOCKS = frozenset({ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR})
_LINK_STYLE = 5


class Layout:
    """A message's components, checked and numbered, with their text and controls in order."""

    def __init__(
        self, components: Sequence[Json], emojis: Container[str], files: Mapping[str, Json]
    ) -> None:
        self.texts: list[str] = []
        self.controls: list[Json] = []
        self._emojis, self._files, self._count = emojis, files, 0
        self._children(components, _BLOCKS | {CONTAINER})
        require(self._count <= 40, "components", f"{self._count} components, of 40 at most")
        _length("".join(self.texts), 0, 4000, "text")
        ids = {control["custom_id"] for control in self.controls}
        require(len(ids) == len(self.controls), "custom_id", "Custom id cannot be duplicated")

    def _children(self, components: Sequence[Json], allowed: Container[int]) -> None:
        for component in components:
            kind = component["type"]
            require(kind in allowed, "type", "This type of component cannot go here")
            self._count += 1
            component.setdefault("id", self._count)
            if kind == BUTTON:
                self._button(component)
            elif kind == TEXT:
                _length(component["content"], 1, 4000, "content")
                self.texts.append(component["content"])
            elif kind in _SELECTS:
                self._select(component)
            else:
                self._block(kind, component)

    def _block(self, kind: int, component: Json) -> None:
        children = component.get("components", ())
        if kind == ROW:
            _length(children, 1, 5, "row")
            self._children(children, _SELECTS | {BUTTON} if len(children) == 1 else {BUTTON})
        elif kind == CONTAINER:
            _length(children, 1, 40, "container")
            self._children(children, _BLOCKS)
        elif kind == SECTION:
            _length(children, 1, 3, "section")
            self._children(children, {TEXT})
            self._children([component["accessory"]], {BUTTON, THUMBNAIL})
        elif kind == GALLERY:
            _length(component["items"], 1, 10, "items")
            for item in component["items"]:
                self._media(item, "media")
        elif kind != SEPARATOR:
            self._media(component, "file" if kind == FILE else "media")

    def _button(self, button: Json) -> None:
        _length(button.get("label") or "", 0 if button.get("emoji") else 1, 80, "label")
        self._emoji(button.get("emoji"))
        if button["style"] != _LINK_STYLE:
            self._control(button)

    def _select(self, select: Json) -> None:
        self._control(select)
        _length(select.get("placeholder") or "", 0, 150, "placeholder")
        least, most = select.get("min_values", 1), select.get("max_values", 1)
        require(0 <= least <= most <= 25, "max_values", "Out of range")
        if select["type"] != SELECT:
            return
        options = select["options"]
        _length(options, max(1, most), 25, "options")
        require(len({o["value"] for o in options}) == len(options), "options", "A value repeats")
        require(sum(bool(o.get("default")) for o in options) <= most, "options", "Many defaults")
        for option in options:
            _length(option["label"], 1, 100, "label")
            _length(option["value"], 1, 100, "value")
            _length(option.get("description") or "", 0, 100, "description")
            self._emoji(option.get("emoji"))

    def _control(self, control: Json) -> None:
        _length(control.get("custom_id") or "", 1, 100, "custom_id")
        self.controls.append(control)

    def _emoji(self, emoji: Json | None) -> None:
        if emoji:
            known = (
                str(emoji["id"]) in self._emojis if emoji.get("id") else _is_emoji(emoji["name"])
            )
            require(known, "emoji", "Invalid emoji")

    def _media(self, item: Json, key: str) -> None:
        _length(item.get("description") or "", 0, 1024, "description")
        url = item[key]["url"]
        if url.startswith("attachment://"):
            name = url.removeprefix("attachment://")
            require(name in self._files, "url", "The referenced attachment was not found")


def has_application_emoji(part: object) -> bool:
    """Whether a button or an option, anywhere in a request's body, carries one."""
    if isinstance(part, dict):
        own = (part.get("emoji") or {}).get("id")
        return bool(own) or any(map(has_application_emoji, part.values()))
    return isinstance(part, list) and any(map(has_application_emoji, part))


def check_modal(modal: Json) -> None:
    _length(modal["title"], 1, 45, "title")
    _length(modal["custom_id"], 1, 100, "custom_id")
    _length(modal["components"], 1, 5, "components")
    for component in modal["components"]:
        for field in (component, *component.get("components", ())):
            _length(field.get("label") or "", 0, 45, "label")


def check_choices(choices: Sequence[Json]) -> None:
    _length(choices, 0, 25, "choices")
    for choice in choices:
        _length(choice["name"], 1, 100, "name")


def check_command(command: Json) -> None:
    """Check a command or, recursively, one of its subcommands or options."""
    _length(command["name"], 1, 32, "name")
    require(command["name"] == command["name"].lower(), "name", "Must be in lower case")
    _length(command["description"], 1, 100, "description")
    check_choices(command.get("choices", ()))
    _length(command.get("options", ()), 0, 25, "options")
    for option in command.get("options", ()):
        check_command(option)


def _length(value: Sequence[object], least: int, most: int, where: str) -> None:
    if not least <= len(value) <= most:
        require(False, where, f"Must be between {least} and {most} in length, not {len(value)}")


def _is_emoji(text: str) -> bool:
    """Near enough to Discord's list: a symbol or a keycap, but not a playing-card glyph."""
    if not text or ("\U0001f0a0" <= text[0] <= "\U0001f0ff" and text[0] != "🃏"):
        return False
    return unicodedata.category(text[0]) == "So" or "\ufe0f" in text

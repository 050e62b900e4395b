"""The names that programs use, each with its shape, and whether a later shape still serves."""

import dataclasses
import enum
import inspect
from collections.abc import Mapping
from importlib import import_module

import typer

from bot.app import create_bot
from bot.cli.main import app
from bot.config import VARIABLES, Settings

_PACKAGES = ("bot.engine", "bot.ai", "bot.coach")
_SINGLES = ("bot.app.create_bot", "bot.art.table_picture")
_PROTOCOLS = ("__iter__", "__len__", "__lt__", "__hash__")
_REQUIRED = "required"


def python_names():
    paths = [
        f"{package}.{name}" for package in _PACKAGES for name in import_module(package).__all__
    ]
    found = {}
    for path in (*paths, *_SINGLES):
        module, _, name = path.rpartition(".")
        value = getattr(import_module(module), name)
        found |= _class(path, value) if inspect.isclass(value) else {path: shape_of(value)}
    return found


def command_line():
    root, found = typer.main.get_command(app), {}
    for name, command in {"": root, **root.commands}.items():
        path = f"hearts-bot {name}".strip()
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        options = [each for each in command.params if each not in arguments]
        found[path] = {
            "arguments": [each.nargs for each in arguments],
            "required": [each.opts[0] for each in options if each.required]
            + [place for place, each in enumerate(arguments) if each.required],
        }
        for option in options:
            for flag in (*option.opts, *option.secondary_opts):
                found[f"{path} {flag}"] = {"takes a value": not option.is_flag}
    return found


def settings():
    return {variable: {"field": field} for field, variable in VARIABLES.items()}


def metrics():
    families = create_bot(Settings()).metrics.registry.collect()
    return {each.name: {"type": each.type} for each in families if each.name.startswith("hearts_")}


def slash_commands(discord):
    """As the bot has registered them with Discord."""
    found = {}
    for command in discord.traffic.commands[None].values():
        found |= _slash(f"/{command['name']}", command, command.get("contexts") or [])
    return found


PROGRAMS = {
    "python": python_names,
    "command line": command_line,
    "settings": settings,
    "metrics": metrics,
}


def broken(then, now):
    """A line for each way in which something written against `then` would fail on `now`."""
    faults = [f"{name} is gone" for name in then if name not in now]
    for name in filter(now.__contains__, then):
        for aspect, old in then[name].items():
            new = now[name].get(aspect)
            if new is None or not _SERVES.get(aspect, _same)(old, new):
                faults.append(f"{name}: {aspect} was {old}, and is {new}")
    return faults


def _class(path, kind):
    shape = {"bases": [base.__name__ for base in kind.__mro__[1:] if base.__module__ == "builtins"]}
    if issubclass(kind, tuple):
        shape["tuple"] = [*kind._fields]
    if not issubclass(kind, enum.Enum | Exception):
        # A class that is made from private parts, as `Round` is, has other ways to make it.
        is_public = not any(name[0] == "_" for name in inspect.signature(kind).parameters)
        shape |= shape_of(kind) if is_public else {}
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    members = {field.name: {"attribute": True} for field in fields}
    for base in (base for base in kind.__mro__ if base.__module__.startswith("bot.")):
        for name in vars(base):
            if name in _PROTOCOLS and getattr(kind, name):
                members[name] = {}
            elif not name.startswith("_"):
                member = getattr(kind, name, None)
                members[name] = (
                    shape_of(member) if inspect.isroutine(member) else {"attribute": True}
                )
    if issubclass(kind, enum.Enum):
        members |= {member.name: {"value": str(member.value)} for member in kind}
    public = (name for name in members if name in _PROTOCOLS or not name.startswith("_"))
    return {path: shape} | {f"{path}.{name}": members[name] for name in sorted(public)}


def shape_of(value):
    if callable(value):
        return {"parameters": [*map(_parameter, inspect.signature(value).parameters.values())]}
    if isinstance(value, Mapping) or type(value) is tuple:
        return {"has": [*map(str, value)]}
    return {"value": str(value)}


def _parameter(parameter):
    kind, default = parameter.kind.name.lower(), parameter.default
    if default is parameter.empty:
        return [parameter.name, kind, "optional" if kind.startswith("var_") else _REQUIRED]
    return [parameter.name, kind, repr(default)]


def _slash(path, command, contexts):
    options = command.get("options") or ()
    if subcommands := [option for option in options if option["type"] in (1, 2)]:
        parts = (_slash(f"{path} {each['name']}", each, contexts) for each in subcommands)
        return {name: shape for part in parts for name, shape in part.items()}
    required = [option["name"] for option in options if option.get("required")]
    found = {path: {"has": contexts, "required": required}}
    for option in options:
        found[f"{path} {option['name']}:"] = {
            "type": option["type"],
            "choices": [choice["value"] for choice in option.get("choices") or ()],
            "range": [option.get("min_value"), option.get("max_value")],
            "length": [option.get("min_length"), option.get("max_length")],
        }
    return found


def _same(old, new):
    return old == new


def _contains(old, new):
    return set(old) <= set(new)


def _spans(old, new):
    (old_least, old_most), (least, most) = old, new
    reaches_down = least is None or (old_least is not None and least <= old_least)
    return reaches_down and (most is None or (old_most is not None and most >= old_most))


def _takes_the_same_calls(old, new):
    today = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        if name not in today:
            return False
        new_place, new_kind, new_default = today.pop(name)
        if new_kind != kind and (new_kind != "positional_or_keyword" or kind.startswith("var_")):
            return False
        moved = kind.startswith("positional") and new_place != place
        if moved or default not in (_REQUIRED, new_default):
            return False
    return all(default != _REQUIRED for _, _, default in today.values())


_SERVES = {
    "parameters": _takes_the_same_calls,
    "has": _contains,
    "bases": _contains,
    "required": lambda old, new: _contains(new, old),
    "arguments": lambda old, new: new[: len(old)] == old,
    "choices": lambda old, new: not new or (old and _contains(old, new)),
    "range": _spans,
    "length": _spans,
}

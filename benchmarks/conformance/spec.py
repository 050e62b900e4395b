"""Checks a request against an OpenAPI 3.1 document."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from benchmarks.loopback.payloads import Json
from benchmarks.loopback.server import Request

_BOOLEANS = {"true": True, "True": True, "1": True, "false": False, "False": False, "0": False}
"""The spellings that Discord documents for a query string."""
_FILE_FIELD = re.compile(r"files\[\d+\]")
_PLACEHOLDER = re.compile(r"\\{(\w+)\\}")


class Spec:
    def __init__(self, document: Json) -> None:
        self._validator = Draft202012Validator(document)
        # A fixed segment, such as `@original`, wins over a parameter.
        self._paths = [
            (re.compile(_PLACEHOLDER.sub(r"(?P<\1>[^/]+)", re.escape(path))), path, item)
            for path, item in sorted(document["paths"].items(), key=lambda p: p[0].count("{"))
        ]

    def violations(self, request: Request) -> list[str]:
        """Each names the path's template, since a path can hold a token."""
        for pattern, template, item in self._paths:
            if match := pattern.fullmatch(request.path):
                operation = item.get(request.method.lower())
                if operation is None:
                    return [f"{request.method} {template}: no such method"]
                declared = [*item.get("parameters", ()), *operation.get("parameters", ())]
                found = [
                    *self._parameters(declared, "path", match.groupdict()),
                    *self._parameters(declared, "query", request.query),
                    *self._body(operation.get("requestBody"), request),
                ]
                return [f"{request.method} {template}: {each}" for each in dict.fromkeys(found)]
        return [f"{request.method} {request.path[:60]}: no such path"]

    def _parameters(
        self, declared: list[Json], place: str, given: Mapping[str, str]
    ) -> Iterator[str]:
        known = {each["name"]: each for each in declared if each["in"] == place}
        for name, parameter in known.items():
            if parameter.get("required") and name not in given:
                yield f"{place} parameter {name} is missing"
        for name, text in given.items():
            if name not in known:
                yield f"{place} parameter {name} is unknown"
            elif all(self._errors(known[name]["schema"], value) for value in _readings(text)):
                yield f"{place} parameter {name} is not valid"

    def _body(self, declared: Json | None, request: Request) -> Iterator[str]:
        if request.content_type is None:
            if declared and declared.get("required"):
                yield "the body is missing"
        elif declared is None or request.content_type not in declared["content"]:
            yield f"it takes no body of {request.content_type}"
        else:
            body = request.body
            if request.files:
                # The document describes a form as the fields of `payload_json`, beside the files.
                body = body | dict.fromkeys(request.files, "")
                yield from (
                    f"a file is in {f}" for f in request.files if not _FILE_FIELD.fullmatch(f)
                )
            for error in self._errors(declared["content"][request.content_type]["schema"], body):
                yield from map(_describe, _causes(error))

    def _errors(self, schema: Json, value: Any) -> list[ValidationError]:
        return list(self._validator.evolve(schema=schema).iter_errors(value))


def _readings(text: str) -> list[object]:
    """What a parameter could stand for, since all of them travel as text."""
    number = [int(text)] if re.fullmatch(r"-?[0-9]+", text) else []
    return [text, *number, *([_BOOLEANS[text]] if text in _BOOLEANS else [])]


def _causes(error: ValidationError) -> list[ValidationError]:
    """When no alternative fits, the faults of the one that was most likely meant."""
    branches: dict[object, list[ValidationError]] = {}
    for each in error.context or ():
        branches.setdefault(each.relative_schema_path[0], []).append(each)

    def distance(errors: list[ValidationError]) -> tuple[bool, int]:
        # Another kind of value altogether, or an object with another `type`.
        other = any(
            list(e.relative_path) == ["type"] or (not e.relative_path and e.validator == "type")
            for e in errors
        )
        return other, len(errors)

    nearest = min(branches.values(), key=distance, default=[])
    return [cause for each in nearest for cause in _causes(each)] or [error]


def _describe(error: ValidationError) -> str:
    where = "".join("[]" if isinstance(step, int) else f".{step}" for step in error.absolute_path)
    return f"body{where}: {error.message[-120:]}"

"""`python -m benchmarks.conformance PATH`, where PATH is Discord's `openapi.json`."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.conformance.check import check
from benchmarks.conformance.session import play
from benchmarks.conformance.spec import Spec
from benchmarks.loopback import report


def main(path: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    try:
        spec = Spec(json.loads(path.read_bytes()))
    except (ValueError, KeyError, TypeError):
        raise typer.BadParameter("That is not an OpenAPI file in JSON.") from None
    report.run(partial(check, spec=spec, session=play))


if __name__ == "__main__":
    typer.run(main)

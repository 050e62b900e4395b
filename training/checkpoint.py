"""Saves and restores a training run."""

from __future__ import annotations

from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from training.trainer import Trainer


class CheckpointError(Exception):
    """The checkpoint cannot be used. The message says why."""


def save(trainer: Trainer, step: int, path: Path) -> None:
    """Replace the checkpoint whole, so that an interruption leaves the old one."""
    draft = path.with_name(f"{path.name}.part")
    with draft.open("wb") as file:
        np.savez(file, allow_pickle=False, step=step, plan=repr(trainer.plan), **trainer.arrays())
    draft.replace(path)


def restore(trainer: Trainer, path: Path) -> int:
    """Load the checkpoint if there is one, and return how many steps are done."""
    if not path.exists():
        return 0
    try:
        with np.load(path, allow_pickle=False) as saved:
            if str(saved["plan"]) != repr(trainer.plan):
                raise CheckpointError(f"{path} belongs to {saved['plan']}, not {trainer.plan}")
            for name, array in trainer.arrays().items():
                array[:] = saved[name]
            return int(saved["step"])
    except (BadZipFile, EOFError, KeyError, ValueError) as error:
        raise CheckpointError(f"{path} is not a checkpoint of this network") from error

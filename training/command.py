"""The training command."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Final

import typer
from rich.progress import MofNCompleteColumn, Progress

from bot.ai.strong.weights import SHIPPED
from training import checkpoint as checkpoints
from training.guessing import GUESSES
from training.plan import Plan
from training.trainer import Trainer

_RUNS: Final = Path(__file__).with_name("runs")
_SAVE_EVERY: Final = 250


def train(
    seed: Annotated[int, typer.Option(min=0, help="Decides every deal and weight.")] = Plan.seed,
    steps: Annotated[int, typer.Option(min=1, help="Steps of self-play.")] = Plan.steps,
    rounds: Annotated[int, typer.Option(min=GUESSES, help="Rounds in a batch.")] = Plan.rounds,
    polish_steps: Annotated[
        int, typer.Option(min=0, help="Further steps of self-play, with two batches each.")
    ] = Plan.polish_steps,
    belief_steps: Annotated[
        int, typer.Option(min=1, help="Steps of learning where the hidden cards lie.")
    ] = Plan.belief_steps,
    stop_after: Annotated[
        int | None, typer.Option(min=1, help="Pause once this many steps are done.")
    ] = None,
    checkpoint: Annotated[
        Path, typer.Option(dir_okay=False, help="Where progress is kept.")
    ] = _RUNS / "checkpoint.npz",
    out: Annotated[Path, typer.Option(dir_okay=False, help="Where the weights go.")] = _RUNS
    / SHIPPED.name,
) -> None:
    """Train the networks of hard and expert. The defaults are the shipped recipe."""
    trainer = Trainer(Plan(seed, steps, rounds, belief_steps, polish_steps))
    total = trainer.plan.all_steps
    try:
        for path in (checkpoint, out):
            path.parent.mkdir(parents=True, exist_ok=True)
        done = _run(trainer, checkpoint, min(stop_after or total, total), total)
        if done < total:
            typer.echo(f"Paused after step {done} of {total}. Run the command again to go on.")
            return
        trainer.weights().save(out)
    except (checkpoints.CheckpointError, OSError) as error:
        typer.echo(f"Cannot train: {error}.", err=True)
        raise typer.Exit(1) from error
    typer.echo(f"Wrote {out}.")


def _run(trainer: Trainer, checkpoint: Path, last: int, total: int) -> int:
    done = checkpoints.restore(trainer, checkpoint)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn()) as progress:
        bar = progress.add_task("compiling", total=total, completed=done)
        while done < last:
            done += 1
            progress.update(bar, description=trainer.step(done), completed=done)
            if done % _SAVE_EVERY == 0 or done == last:
                checkpoints.save(trainer, done, checkpoint)
    return done

"""What `bugyard select` does: find the problems that a model solves some of the time."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bugyard.evaluation.results import Problem, read_run
from bugyard.evaluation.summary import Tally, tally
from bugyard_shared.errors import BadInputError, ConflictError
from bugyard_shared.text import count_of


def select_problems(paths: Sequence[Path], low: float, high: float) -> tuple[list[str], list[str]]:
    """The ids whose solve rate is from `low` to `high`, over all the runs, and notes on them."""
    if not low <= high:
        raise BadInputError(f"--min-solved is {low:g}, above --max-solved, which is {high:g}.")
    tallies = _pooled(paths)
    chosen = [t.problem for t in tallies if low <= t.solves / len(t.episodes) <= high]
    notes = [f"{len(chosen):,} of {count_of(len(tallies), 'scored problem')} are in the range."]
    if not chosen and all(len(t.episodes) == 1 for t in tallies):
        notes.append("With one episode each, every rate is 0 or 1. Evaluate with --samples.")
    return [problem.problem_id for problem in chosen], [*notes, *held_out_note(chosen)]


def _pooled(paths: Sequence[Path]) -> list[Tally]:
    pooled: dict[str, Tally] = {}
    versions: dict[str, str] = {}
    for path in paths:
        run = read_run(path)
        for task_id, version in run.header.task_versions.items():
            if (earlier := versions.setdefault(task_id, version)) != version:
                raise ConflictError(
                    f"{path} has version {version} of '{task_id}' and an earlier run has "
                    f"{earlier}, so their scores do not mix. Leave one out."
                )
        for problem_id, own in tally(run).items():
            pooled.setdefault(problem_id, Tally(own.problem, [])).episodes += own.episodes
    return list(pooled.values())


def held_out_note(problems: Iterable[Problem]) -> Iterator[str]:
    """`eval` plays the test split unless told otherwise, which is easy to overlook."""
    if held_out := {problem.problem_id for problem in problems if problem.split != "train"}:
        yield (
            f"Warning: this has {count_of(len(held_out), 'problem')} from outside the train split. "
            "Training on those spoils later evaluations; evaluate with --split train."
        )

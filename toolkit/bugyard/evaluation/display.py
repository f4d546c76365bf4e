"""A run on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bugyard.evaluation.estimates import Estimate
from bugyard.evaluation.results import Episode
from bugyard.evaluation.summary import Group, Summary
from bugyard.tables import print_table
from bugyard_shared.text import printable


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_summary(summary: Summary, *, stderr: bool = False, brief: bool = False) -> None:
    """A table for each grouping, or only the tasks' if `brief`, and then the notes on stderr."""
    overall, *groups = summary.groups
    for by in ["task"] if brief else ["task", "difficulty", "category"]:
        own = [group for group in groups if group.by == by] + [overall] * (by == "task")
        if own and summary.scored:
            title = f"{printable(summary.model)}, by {by}, with 95% intervals"
            print_table([_row(by, group) for group in own], title, stderr=stderr)
    for note in summary.notes:
        say(note)


def _row(by: str, group: Group) -> dict[str, object]:
    def text(estimate: Estimate | None, style: str) -> str:
        return estimate.text(style) if estimate else "-"

    return {
        by.title(): printable(group.name),
        "Mean score": text(group.score, ".3f"),
        "Solved (pass@1)": text(group.solve_rate, ".0%"),
        **{f"pass@{k}": text(estimate, ".0%") for k, estimate in group.pass_at.items()},
        "Episodes": group.scored,
        "Lost": group.lost,
    }


@contextmanager
def progress_of(done: int, total: int) -> Iterator[Callable[[Episode], None]]:
    """Count episodes on stderr: with a bar on a terminal, and with a line for each 5% in a log."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, refresh_per_second=2, disable=not console.is_terminal
    ) as progress:
        bar = progress.add_task("Episodes", total=total, completed=done)
        warned: set[str] = set()

        def count(episode: Episode) -> None:
            nonlocal done
            done += 1
            progress.advance(bar)
            if not console.is_terminal and done * 20 // total > (done - 1) * 20 // total:
                say(f"{done} of {total} episodes played")
            for trouble in sorted(_troubles(episode) - warned):
                warned.add(trouble)
                say(f"First seen in {episode.problem_id}: {trouble.replace('_', ' ')}")

        yield count


def _troubles(episode: Episode) -> set[str]:
    lost = episode.score is None and episode.interruption
    return {f"lost episode ({lost.cause})"} if lost else set(episode.incidents)

"""A run on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bugyard.evaluation.comparison import Comparison, Difference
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
    for by in ["task"] if brief else ["task", "level", "difficulty", "category"]:
        own = [group for group in groups if group.by == by] + [overall] * (by == "task")
        if own and summary.scored:
            title = f"{printable(summary.model)}, by {by}, with 95% intervals"
            print_table([_row(by, group) for group in own], title, stderr=stderr)
    for note in summary.notes:
        say(note)


def _row(by: str, group: Group) -> dict[str, object]:
    return {
        by.title(): printable(group.name),
        "Mean score": _text(group.score, ".3f"),
        "First attempt": _text(group.first_attempt, ".0%"),
        "Any attempt": _text(group.solve_rate, ".0%"),
        **{f"Any of {k} episodes": _text(each, ".0%") for k, each in group.pass_at.items()},
        "Calls": _mean(group.calls, ".1f"),
        "Tokens in": _mean(group.prompt_tokens, ",.0f"),
        "Tokens out": _mean(group.completion_tokens, ",.0f"),
        "Episodes": group.scored,
        "Lost": group.lost,
    }


def print_comparison(title: str, comparison: Comparison) -> None:
    """On stderr, since stdout has the page's path."""
    shown = (d for d in comparison.differences if d.by in ("overall", "task", "level"))
    if rows := list(map(_difference_row, shown)):
        print_table(rows, f"{printable(title)}, with 95% intervals", stderr=True)
    else:
        say(f"{title}: these runs have no scored problem in common.")
    for note in comparison.notes:
        say(note)


def _difference_row(difference: Difference) -> dict[str, object]:
    return {
        "Problems": printable(difference.name),
        "Mean score": _text(difference.score, "+z.3f"),
        "First attempt": _text(difference.first_attempt, "+z.0%"),
        "Any attempt": _text(difference.solve_rate, "+z.0%"),
        "Better": difference.better,
        "Worse": difference.worse,
        "The score is": difference.conclusion,
    }


def _text(estimate: Estimate | None, style: str) -> str:
    return estimate.text(style) if estimate else "-"


def _mean(value: float | None, style: str) -> str:
    return "-" if value is None else format(value, style)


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

"""Options that several commands take."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

# The contract's types, spelt out because importing pydantic would double the time of --help.
SplitName = Literal["train", "validation", "test"]
DifficultyName = Literal["easy", "medium", "hard"]

Packs = Annotated[
    Path | None,
    Option("--packs", envvar="BUGYARD_PACKS", metavar="DIR", help="A folder of problem packs."),
]
Tasks = Annotated[
    list[str] | None,
    Option("--task", "--tasks", "--task-id", help="Only this task. Repeatable, or with commas."),
]
Categories = Annotated[
    list[str] | None, Option("--category", help="Only this category. Repeatable.")
]
Levels = Annotated[
    list[int] | None,
    Option("--level", min=1, help="Only this level of a workspace task. Repeatable."),
]
ProblemIds = Annotated[
    list[str] | None, Option("--problem-id", help="Only this problem. Repeatable.")
]
ProblemIdFiles = Annotated[
    list[Path] | None,
    Option("--problem-ids", metavar="FILE", help="Only the problems listed here, one a line."),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of a table.")]
Unsafe = Annotated[
    bool, Option("--unsafe-no-sandbox", help="Run submissions and imports without confinement.")
]


def task_ids(given: list[str] | None) -> list[str]:
    return sorted({name.strip() for names in given or () for name in names.split(",")} - {""})


def problem_ids(given: list[str] | None, files: list[Path] | None) -> list[str]:
    """The union of `--problem-id` and `--problem-ids`, in the order given."""
    from bugyard.choice import read_ids

    sources = [*filter(None, [given]), *(files or ())]
    return list(dict.fromkeys(name for source in sources for name in read_ids(source)))

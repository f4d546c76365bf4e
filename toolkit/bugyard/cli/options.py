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
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of a table.")]
Unsafe = Annotated[
    bool, Option("--unsafe-no-sandbox", help="Run submissions and imports without confinement.")
]

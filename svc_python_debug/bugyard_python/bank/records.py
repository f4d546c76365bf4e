"""What verification stores: one JSON Lines file a program, with a heading and then its problems.

Cases are stored as the numbers of the generator's draws, and bugs as patches to a listing.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bugyard_shared.contract import Difficulty
from bugyard_shared.splices import Splice

VERIFIED = Path(__file__).parent / "verified"
METHOD = 1
"""Raise it when a change to injection or to the choice of cases makes every record stale."""


class Heading(NamedTuple):
    method: int
    digest: str
    """Of the program's file."""
    listing: str
    slow_listing: str | None
    large_input: str | None
    """The size of the timed input, in words."""
    core: Sequence[int]
    """The hidden cases that all of the program's problems have."""


class Entry(NamedTuple):
    problem_id: str
    difficulty: Difficulty
    category: str
    kinds: Sequence[str]
    patches: Sequence[Splice]
    hidden: Sequence[int]
    """Besides the core."""
    passed: int
    """How many hidden cases the broken program passes."""
    shown: Sequence[int]
    symptoms: Sequence[str]
    """What the broken program gives for the first shown cases."""


class Record(NamedTuple):
    heading: Heading
    entries: list[Entry]

    def text(self) -> str:
        rows = [self.heading, *self.entries]
        return "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)


def path_of(name: str) -> Path:
    return VERIFIED / f"{name}.jsonl"


def stored_names() -> list[str]:
    return sorted(path.stem for path in VERIFIED.glob("*.jsonl"))


def read_record(name: str) -> Record:
    heading, *entries = json.loads(f"[{','.join(path_of(name).read_text('ascii').splitlines())}]")
    return Record(Heading(*heading), [Entry(*entry) for entry in entries])

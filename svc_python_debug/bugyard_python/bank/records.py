"""What verification stores: one JSON Lines file a program, with a heading and then its problems.

Cases are stored as the numbers of the generator's draws, and bugs as patches to a listing.
"""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from bugyard_shared.contract import Difficulty

VERIFIED = Path(__file__).parent / "verified"
METHOD = 1
"""Raise it when a change to injection or to the choice of cases makes every record stale."""
Patch = tuple[int, int, str]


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
    patches: Sequence[Patch]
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


def patch_between(old: str, new: str) -> Patch:
    start = _common_start(old, new)
    kept = _common_start(old[start:][::-1], new[start:][::-1])
    return start, len(old) - kept, new[start : len(new) - kept]


def _common_start(first: str, second: str) -> int:
    differences = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def patched(listing: str, patches: Iterable[Patch]) -> str:
    for start, end, text in sorted(patches, reverse=True):
        listing = listing[:start] + text + listing[end:]
    return listing

"""A problem as the contenders get it."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

_serial = itertools.count()


@dataclass(frozen=True)
class Job:
    """A problem. `name`, `cases` and `expected` are for the contenders other than Bugyard."""

    problem_id: str
    right: str
    wrong: str
    comment: str = "#"
    name: str = ""
    cases: Sequence[bytes] = ()
    expected: str = ""

    def submission(self, *, right: bool = True) -> str:
        """Text that no contender has seen before."""
        return f"{self.comment} {next(_serial)}\n{self.right if right else self.wrong}"

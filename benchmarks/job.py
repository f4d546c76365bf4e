"""A problem as the contenders get it."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

_serial = itertools.count()
_QUERY_START = re.compile(r"(?im)^(?:(WITH(?: RECURSIVE)?)\s|(?=SELECT))")


@dataclass(frozen=True)
class Job:
    """A problem. `name`, `cases` and `expected` are for the contenders other than Bugyard."""

    problem_id: str
    right: str
    wrong: str
    name: str = ""
    """Empty for a query."""
    cases: Sequence[bytes] = ()
    expected: str = ""

    def submission(self, *, right: bool = True) -> str:
        """Code with a syntax tree that no contender has seen before."""
        code, serial = self.right if right else self.wrong, next(_serial)
        if self.name:
            return f"{code}\n_SERIAL = {serial}\n"
        unused = f"serial AS (SELECT {serial})"
        return _QUERY_START.sub(
            lambda start: f"{start[1]} {unused},\n" if start[1] else f"WITH {unused}\n", code, 1
        )

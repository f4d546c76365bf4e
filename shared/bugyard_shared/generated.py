"""The ids of generated problems, `TASK/SPLIT-LEVEL-N`. A catalogue lists only the first few."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self, cast

from bugyard_shared.contract import SPLITS, Difficulty, ProblemInfo, Split

LEVELS = range(1, 9)
LISTED, NUMBERS = 200, 2**31
_ID = re.compile(rf"([^/]+)/({'|'.join(SPLITS)})-([1-8])-(0|[1-9][0-9]{{0,9}})")
Themes = Mapping[Split, Sequence[str]]
"""The names of each split's themes, in a stable order."""


class Address(NamedTuple):
    task_id: str
    split: Split
    level: int
    number: int

    @classmethod
    def find(cls, problem_id: str) -> Self | None:
        parts = _ID.fullmatch(problem_id)
        if not parts or int(parts[4]) >= NUMBERS:
            return None
        return cls(parts[1], cast(Split, parts[2]), int(parts[3]), int(parts[4]))

    @classmethod
    def of(cls, problem_id: str) -> Self:
        """The address of an id that is known to have one."""
        address = cls.find(problem_id)
        assert address is not None, problem_id
        return address

    @property
    def problem_id(self) -> str:
        return f"{self.task_id}/{self.split}-{self.level}-{self.number}"

    @property
    def listed(self) -> Self:
        """The problem in the catalogue that has the same theme, so the same public entry."""
        return self._replace(number=self.number % LISTED)

    def theme(self, themes: Themes) -> str:
        names = themes[self.split]
        return names[self.listed.number % len(names)]


def difficulty_of(level: int) -> Difficulty:
    return "easy" if level <= 2 else "medium" if level <= 4 else "hard"


def list_generated(task_id: str, themes: Themes) -> list[ProblemInfo]:
    addresses = (
        Address(task_id, split, level, number)
        for split in SPLITS
        for level in LEVELS
        for number in range(LISTED)
    )
    return [
        ProblemInfo(
            problem_id=address.problem_id,
            task_id=task_id,
            split=address.split,
            difficulty=difficulty_of(address.level),
            category=None,
            source=address.theme(themes),
            level=address.level,
        )
        for address in addresses
    ]

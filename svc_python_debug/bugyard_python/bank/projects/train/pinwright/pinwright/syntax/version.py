"""Versions: ``LINE.STEP[.FIX][~STAGE N]``."""

import re
from dataclasses import dataclass

from ..errors import ParseError

# In order of maturity. A final release has no label and comes after its previews.
_STAGES = ("draft", "trial", None)
_PATTERN = r"([0-9]+)\.([0-9]+)(?:\.([0-9]+))?(?:~(draft|trial)([1-9][0-9]*))?"


@dataclass(frozen=True, order=True)
class Version:
    """The fields are declared in order of significance, which gives the ordering."""

    numbers: tuple[int, int, int]
    stage: int
    serial: int

    @classmethod
    def parse(cls, text: str) -> "Version":
        match = re.fullmatch(_PATTERN, text.strip())
        if match is None:
            raise ParseError(f"bad version: {text!r}")
        line, step, fix, label, serial = match.groups()
        numbers = (int(line), int(step), int(fix or 0))
        return cls(numbers, _STAGES.index(label), int(serial or 0))

    @property
    def is_preview(self) -> bool:
        return _STAGES[self.stage] is not None

    @property
    def family(self) -> tuple[int, ...]:
        """The leading numbers that compatible versions share."""
        # Line 0 promises nothing, so there every step is a family of its own.
        return self.numbers[:1] if self.numbers[0] else self.numbers[:2]

    def __str__(self) -> str:
        shown = self.numbers if self.numbers[2] else self.numbers[:2]
        text = ".".join(str(number) for number in shown)
        if self.is_preview:
            text += f"~{_STAGES[self.stage]}{self.serial}"
        return text

"""A call and what it should give."""

import json
import marshal
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from bugyard_python.runtime.values import MARSHAL_VERSION, Outcome, encode, show


@dataclass(frozen=True, slots=True)
class Case:
    packed: bytes
    """The arguments, marshalled, so that each call gets its own copy."""
    expected: Outcome
    is_extra: bool = False
    """An imported record's tests do not make this call, so they cannot excuse its result."""

    @classmethod
    def of(cls, arguments: tuple[Any, ...], expected: Outcome, is_extra: bool = False) -> Self:
        return cls(pack(arguments), expected, is_extra)

    @property
    def arguments(self) -> tuple[Any, ...]:
        return tuple(marshal.loads(self.packed))

    def call(self, function_name: str) -> str:
        """The call as Python."""
        return f"{function_name}({show(encode(list(self.arguments)))[1:-1]})"


def pack(arguments: tuple[Any, ...]) -> bytes:
    return marshal.dumps(tuple(arguments), MARSHAL_VERSION)


def expected_bytes(cases: Sequence[Case]) -> int:
    return len(json.dumps([case.expected for case in cases]))

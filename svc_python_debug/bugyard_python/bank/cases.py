"""A call and what it should give."""

import marshal
from dataclasses import dataclass
from typing import Any, Self

from bugyard_python.runtime.values import Outcome, encode, show

# This version writes no back-references, so arguments share no lists, just as they are shown.
_MARSHAL_VERSION = 2


@dataclass(frozen=True, slots=True)
class Case:
    packed: bytes
    """The arguments, marshalled, so that each call gets its own copy."""
    expected: Outcome

    @classmethod
    def of(cls, arguments: tuple[Any, ...], expected: Outcome) -> Self:
        return cls(pack(arguments), expected)

    @property
    def arguments(self) -> tuple[Any, ...]:
        return tuple(marshal.loads(self.packed))

    def call(self, function_name: str) -> str:
        """The call as Python."""
        return f"{function_name}({show(encode(list(self.arguments)))[1:-1]})"


def pack(arguments: tuple[Any, ...]) -> bytes:
    return marshal.dumps(tuple(arguments), _MARSHAL_VERSION)

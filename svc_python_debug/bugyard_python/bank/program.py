"""What a file under `bank/programs/` declares.

The file's docstring is the specification. The program that a model sees is `entry` with every
top-level definition and import that it reaches, so generators in the same file stay private.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from bugyard_python.tasks import Category

InputMaker = Callable[[Random], tuple[Any, ...]]


@dataclass(frozen=True)
class Bug:
    """A bug of a program's own: `old`, which occurs once in the reference, becomes `new`."""

    category: Category
    old: str
    new: str


@dataclass(frozen=True)
class Slow:
    """A right but slow version, shown under the entry's name in `optimize_and_fix`.

    The program also needs a file under `bank/timed_answers/`, which its large input must satisfy.
    """

    entry: Callable[..., Any]
    make_large_input: InputMaker


@dataclass(frozen=True)
class Program:
    """A reference, the generator of its argument tuples, and how its results compare."""

    entry: Callable[..., Any]
    make_input: InputMaker
    kind: Literal["logic", "algorithm"]
    bugs: Sequence[Bug] = ()
    slow: Slow | None = None
    any_order: bool = False
    """The specification lets the items of the returned list come in any order."""

"""The timed input of `optimize_and_fix`, and how a prompt describes it without showing it."""

import inspect
from collections.abc import Iterator
from typing import Any

from bugyard_python.bank.cases import Case
from bugyard_python.bank.sources import Source
from bugyard_python.runtime.values import encode, show
from bugyard_shared.seeding import rng_for
from bugyard_shared.text import clip

_SAMPLE_CHARS = 110


def large_case(source: Source) -> Case:
    assert source.program.slow
    return source.case("large", source.program.slow.make_large_input)


def describe_large_input(source: Source) -> str | None:
    """One line for each argument, from another draw than the one that is scored."""
    if not (slow := source.program.slow):
        return None
    arguments = slow.make_large_input(rng_for(source.name, "large sample"))
    names = inspect.signature(slow.entry).parameters
    return "\n".join(
        f"- `{name}`: {_describe(value)}" for name, value in zip(names, arguments, strict=False)
    )


def _describe(value: Any) -> str:
    sample = f"like `{clip(show(encode(value)), _SAMPLE_CHARS)}`"
    if not hasattr(value, "__len__") or len(repr(value)) <= _SAMPLE_CHARS:
        return sample
    if isinstance(value, str):
        return f"about {_roughly(len(value))} characters, {sample}"
    leaves = list(_leaves(value))
    facts = [f"about {_roughly(len(value))} items"]
    if len(leaves) > 5 * len(value):
        facts.append(f"{_roughly(len(leaves))} values in all")
    if largest := max((abs(leaf) for leaf in leaves if type(leaf) is int), default=0):
        facts.append(f"numbers up to about {_roughly(largest)}")
    return ", ".join([*facts, sample])


def _leaves(value: Any) -> Iterator[Any]:
    pending = [value]
    while pending:
        if isinstance(item := pending.pop(), dict | list | tuple | set):
            pending += item.items() if isinstance(item, dict) else item
        else:
            yield item


def _roughly(number: int) -> str:
    return f"{round(number, 2 - len(str(number))):,}"

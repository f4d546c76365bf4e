"""Sets of a suite's tests, as the bits of an integer. They are stored in hexadecimal."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer

Mask = Annotated[
    int,
    BeforeValidator(lambda given: int(given, 16) if isinstance(given, str) else given),
    PlainSerializer(lambda mask: f"{mask:x}"),
]


def mask_of(tests: Iterable[int]) -> int:
    return union(1 << test for test in tests)


def union(masks: Iterable[int]) -> int:
    whole = 0
    for mask in masks:
        whole |= mask
    return whole


def members(mask: int) -> list[int]:
    return [test for test, bit in enumerate(reversed(f"{mask:b}")) if bit == "1"]

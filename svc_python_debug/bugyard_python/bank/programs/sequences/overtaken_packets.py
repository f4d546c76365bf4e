"""Measure how badly a link reorders packets.

`numbers` lists sequence numbers in order of arrival. A number that has arrived before is a
retransmission, and is dropped first. For each remaining packet, count the remaining packets that
arrived before it with a higher number. Return these counts in order of arrival.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def sort_and_count(numbers: list[int], counts: dict[int, int]) -> list[int]:
    if len(numbers) <= 1:
        return numbers
    middle = len(numbers) // 2
    early = sort_and_count(numbers[:middle], counts)
    late = sort_and_count(numbers[middle:], counts)
    lower = 0
    for number in late:
        while lower < len(early) and early[lower] < number:
            lower += 1
        counts[number] += len(early) - lower
    return sorted(early + late)


def overtaken_packets(numbers: list[int]) -> list[int]:
    counts = dict.fromkeys(numbers, 0)
    sort_and_count(list(counts), counts)
    return list(counts.values())


def make_input(rng: Random) -> tuple[Any, ...]:
    return ([rng.randrange(14) for _ in range(rng.randint(0, 15))],)


PROGRAM = Program(
    entry=overtaken_packets,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_RETURN, "return sorted(early + late)", "return early + late"),
        Bug(
            Category.RECURSION,
            "counts[number] += len(early) - lower",
            "counts[number] = len(early) - lower",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "sort_and_count(list(counts), counts)",
            "sort_and_count(numbers, counts)",
        ),
    ],
)

"""Give each flight a gate.

A flight is `(arrival, departure)`, integers with `arrival < departure`. Flights are handled in
order of arrival, and in list order when they arrive together. Each takes the lowest-numbered free
gate; gates are numbered from 1 and there is no limit to them. A gate is free again from `departure
+ buffer` on, that moment included; `buffer` is at least 0. Return the gate of each flight, in the
order of `flights`.
"""

from heapq import heappop, heappush
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def assign_gates(flights: list[tuple[int, int]], buffer: int) -> list[int]:
    gates = [0] * len(flights)
    occupied: list[tuple[int, int]] = []
    free: list[int] = []
    for index in sorted(range(len(flights)), key=lambda i: flights[i][0]):
        arrival, departure = flights[index]
        while occupied and occupied[0][0] <= arrival:
            heappush(free, heappop(occupied)[1])
        gate = heappop(free) if free else len(occupied) + 1
        heappush(occupied, (departure + buffer, gate))
        gates[index] = gate
    return gates


def try_every_gate(flights: list[tuple[int, int]], buffer: int) -> list[int]:
    gates = [0] * len(flights)
    free_from: dict[int, int] = {}
    for index in sorted(range(len(flights)), key=lambda i: flights[i][0]):
        arrival, departure = flights[index]
        gate = 1
        while gate in free_from and free_from[gate] > arrival:
            gate += 1
        free_from[gate] = departure + buffer
        gates[index] = gate
    return gates


def make_input(rng: Random) -> tuple[object, ...]:
    arrivals = [rng.randint(0, 12) for _ in range(rng.choice([0, 1, 3, 4, 5, 6, 7, 8]))]
    return [(arrival, arrival + rng.randint(1, 6)) for arrival in arrivals], rng.randint(0, 2)


def make_large_input(rng: Random) -> tuple[object, ...]:
    # A crowd arrives. Its low gates come free at once, and its high ones between later arrivals.
    flights = [(0, 1 + at // 9) for at in range(52_000)]
    flights += [(0, 10_000 + 5 * at + rng.randrange(5)) for at in range(24_000)]
    return flights + [(10_000 + 5 * at, 200_000 + at) for at in range(24_000)], 15


PROGRAM = Program(
    entry=assign_gates,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "while occupied and", "if occupied and"),
        Bug(Category.WRONG_VARIABLE, "key=lambda i: flights[i][0]", "key=lambda i: flights[i]"),
        Bug(Category.WRONG_VARIABLE, "heappop(free) if free", "free.pop() if free"),
    ],
    slow=Slow(try_every_gate, make_large_input),
)

"""Right answers to `assign_gates`."""

from bisect import insort
from heapq import heappop, heappush

Flights = list[tuple[int, int]]


def quadratic_sort_free(flights: Flights, buffer: int) -> list[int]:
    busy: list[tuple[int, int]] = []
    free: list[int] = []
    gates = [0] * len(flights)
    for index in sorted(range(len(flights)), key=lambda index: flights[index][0]):
        arrival, departure = flights[index]
        before = len(free)
        while busy and busy[0][0] <= arrival:
            free.append(heappop(busy)[1])
        if len(free) > before:
            free.sort(reverse=True)
        gates[index] = free.pop() if free else len(busy) + 1
        heappush(busy, (departure + buffer, gates[index]))
    return gates


def quadratic_first_free(flights: Flights, buffer: int) -> list[int]:
    busy: list[tuple[int, int]] = []
    taken = [False] * (len(flights) + 2)
    gates = [0] * len(flights)
    for index in sorted(range(len(flights)), key=lambda index: flights[index][0]):
        arrival, departure = flights[index]
        while busy and busy[0][0] <= arrival:
            taken[heappop(busy)[1]] = False
        gate = gates[index] = taken.index(False, 1)
        taken[gate] = True
        heappush(busy, (departure + buffer, gate))
    return gates


def tolerated_insort(flights: Flights, buffer: int) -> list[int]:
    busy: list[tuple[int, int]] = []
    free: list[int] = []
    gates = [0] * len(flights)
    for index in sorted(range(len(flights)), key=lambda index: flights[index][0]):
        arrival, departure = flights[index]
        while busy and busy[0][0] <= arrival:
            insort(free, busy.pop(0)[1])
        gates[index] = free.pop(0) if free else len(busy) + 1
        insort(busy, (departure + buffer, gates[index]))
    return gates


def efficient_events(flights: Flights, buffer: int) -> list[int]:
    events = [(arrival, "take", index) for index, (arrival, _) in enumerate(flights)]
    events += [(departure + buffer, "free", index) for index, (_, departure) in enumerate(flights)]
    free, gates = list(range(1, len(flights) + 1)), [0] * len(flights)
    for _, action, index in sorted(events):
        if action == "take":
            gates[index] = heappop(free)
        else:
            heappush(free, gates[index])
    return gates

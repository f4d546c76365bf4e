"""Label a floor plan with the walking distance to the nearest exit.

`plan` holds equally long, non-empty strings, and may be empty. `#` is a wall, `E` an exit and `.`
floor. `>` and `<` are turnstiles, which can be entered from any side but left only to the right or
to the left respectively. A step goes up, down, left or right to a cell of the plan that is not a
wall. Return rows of the same shape with the fewest steps from each cell to an exit: 0 on an exit,
and None on a wall or where no exit can be reached.
"""

from collections import deque
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow

STEPS = {".": [(0, 1), (0, -1), (1, 0), (-1, 0)], ">": [(0, 1)], "<": [(0, -1)]}


def map_cells(plan: list[str]) -> dict[tuple[int, int], str]:
    return {(y, x): tile for y, row in enumerate(plan) for x, tile in enumerate(row)}


def as_rows(plan: list[str], distances: dict[tuple[int, int], int]) -> list[list[int | None]]:
    return [[distances.get((y, x)) for x in range(len(row))] for y, row in enumerate(plan)]


def evacuation_distances(plan: list[str]) -> list[list[int | None]]:
    cells = map_cells(plan)
    distances = {cell: 0 for cell, tile in cells.items() if tile == "E"}
    queue = deque(distances)
    while queue:
        y, x = queue.popleft()
        for down, across in STEPS["."]:
            source = (y - down, x - across)
            if source in distances or source not in cells:
                continue
            if (down, across) in STEPS.get(cells[source], []):
                distances[source] = distances[y, x] + 1
                queue.append(source)
    return as_rows(plan, distances)


def distances_by_sweeping(plan: list[str]) -> list[list[int | None]]:
    cells = map_cells(plan)
    distances = {cell: 0 for cell, tile in cells.items() if tile == "E"}
    for steps in range(1, len(cells)):
        reached = []
        for (y, x), tile in cells.items():
            exits = [(y + down, x + across) for down, across in STEPS.get(tile, [])]
            if (y, x) not in distances and any(cell in distances for cell in exits):
                reached.append((y, x))
        if not reached:
            break
        distances.update(dict.fromkeys(reached, steps))
    return as_rows(plan, distances)


def make_input(rng: Random) -> tuple[Any, ...]:
    width = rng.randint(2, 6)
    rows = [
        rng.choices(".........##<>", k=width)
        for _ in range(rng.choice([0, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5]))
    ]
    for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 3]) if rows else 0):
        rng.choice(rows)[rng.randrange(width)] = "E"
    return (["".join(row) for row in rows],)


def make_large_input(rng: Random) -> tuple[Any, ...]:
    # A winding corridor makes the walks long, and a hall full of exits makes the frontier wide.
    rows = []
    for aisle in range(30):
        gap = rng.randrange(5) + (0 if aisle % 2 else 195)
        rows += ["." * 200, "#" * gap + "." + "#" * (199 - gap)]
    return (rows + ["".join(rng.choices("EEE.", k=200)) for _ in range(340)],)


PROGRAM = Program(
    entry=evacuation_distances,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "queue.popleft()", "queue.pop()"),
        Bug(
            Category.WRONG_VARIABLE,
            "source = (y - down, x - across)",
            "source = (y + down, x + across)",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "if source in distances or source not in cells:",
            "if source in distances or min(source) < 0:",
        ),
    ],
    slow=Slow(distances_by_sweeping, make_large_input),
)

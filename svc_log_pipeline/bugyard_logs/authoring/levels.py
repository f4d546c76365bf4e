"""The dials of each level. Changing one changes its problems, so raise the task's version."""

from typing import NamedTuple

Range = tuple[int, int]


class Level(NamedTuple):
    faults: int
    written: int
    """How many of the faults the README tells of."""
    drifts: Range
    """How many are drifts. The others are rules of the old system."""
    stacked: int
    """How many of the rules act on one quantity, so that its totals mix them all."""
    conditions: Range
    """In a rule's scope."""
    per_mille: Range
    """Of the events, in a rule's scope."""
    row: Range
    """Events behind one row of the trusted counters."""
    events: int


# fmt: off
LEVELS = {
    #        faults written drifts stacked conditions per_mille row      events
    1: Level(1,     1,      (0, 1), 0,     (1, 1),   (50, 300), (1, 1),   2_100),
    2: Level(2,     2,      (1, 2), 0,     (1, 2),   (30, 200), (1, 1),   2_100),
    3: Level(3,     1,      (1, 2), 0,     (1, 2),   (30, 150), (2, 3),   2_100),
    4: Level(5,     1,      (2, 3), 0,     (1, 2),   (20, 100), (3, 5),   2_400),
    5: Level(8,     1,      (2, 3), 3,     (2, 2),   (20, 60),  (8, 10),  3_000),
    6: Level(12,    1,      (2, 3), 7,     (2, 3),   (15, 50),  (10, 14), 3_200),
    7: Level(18,    0,      (2, 3), 15,    (2, 3),   (10, 30),  (16, 20), 3_600),
    8: Level(24,    0,      (2, 2), 21,    (3, 3),   (9, 25),   (18, 23), 4_000),
}
# fmt: on

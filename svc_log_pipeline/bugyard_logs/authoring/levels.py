"""The dials of each level. Changing one changes its problems, so raise the task's version."""

from typing import NamedTuple

Range = tuple[int, int]


class Level(NamedTuple):
    faults: int
    written: int
    """How many of the faults the README tells of."""
    drifts: Range
    """How many are drifts. The others are rules of the old system."""
    conditions: Range
    """In a rule's scope."""
    per_mille: Range
    """Of the events, in a rule's scope."""
    row: Range
    """Events behind one row of the trusted counters."""
    events: int


# fmt: off
LEVELS = {
    #        faults written drifts  conditions per_mille  row       events
    1: Level(1,     1,      (0, 1), (1, 1),    (50, 300), (1, 1),   2_100),
    2: Level(2,     2,      (1, 2), (1, 2),    (30, 200), (1, 1),   2_100),
    3: Level(3,     1,      (1, 2), (1, 2),    (30, 150), (2, 3),   3_000),
    4: Level(5,     1,      (2, 3), (1, 2),    (20, 100), (3, 5),   4_000),
    5: Level(8,     1,      (2, 3), (2, 2),    (15, 50),  (8, 10),  7_000),
    6: Level(12,    1,      (3, 4), (2, 3),    (10, 35),  (10, 14), 10_000),
    7: Level(18,    0,      (4, 5), (2, 3),    (8, 22),   (14, 18), 14_000),
    8: Level(24,    0,      (4, 5), (3, 3),    (7, 20),   (20, 26), 16_000),
}
# fmt: on

"""The dials of each level."""

from typing import NamedTuple


class Level(NamedTuple):
    number: int
    written: int
    """Faults against the README: a quirk of the data that it notes, or a rule that it lists."""
    silent: int
    """Faults about a quirk that only the data shows."""
    unwritten: int
    """Missing rules of the old system, which only the trusted figures show."""
    conditions: tuple[int, int]
    """The fewest and the most that a rule has."""
    per_mille: tuple[int, int]
    """The least and the greatest share of the records that a rule changes."""
    group: tuple[int, int]
    """The fewest and the most records that an account has in a month."""
    accounts: int
    shown_in: int
    """Every fault changes at least this many of the trusted figures."""
    compounding: int = 1
    """How many times likelier than usual a rule is to act on what other rules have left."""

    @property
    def by_row(self) -> bool:
        """Whether there is a trusted figure for each record."""
        return not self.unwritten


LEVELS = {
    level.number: level
    for level in (
        Level(1, 1, 0, 0, (1, 1), (120, 400), (1, 2), 7, 3),
        Level(2, 2, 0, 0, (1, 2), (70, 300), (2, 3), 10, 3),
        Level(3, 1, 1, 1, (1, 1), (80, 300), (2, 3), 30, 8),
        Level(4, 1, 1, 3, (1, 2), (40, 160), (3, 5), 50, 12),
        Level(5, 1, 1, 6, (1, 2), (25, 100), (8, 9), 80, 20),
        Level(6, 1, 1, 10, (2, 2), (20, 60), (8, 10), 110, 24),
        Level(7, 2, 1, 14, (3, 3), (16, 36), (12, 14), 65, 30, 2),
        Level(8, 2, 1, 26, (3, 3), (15, 30), (14, 16), 62, 30, 3),
    )
}

"""Ticks postings off against a bank's records."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from .accounts import Chart
from .journal import Journal, Movement
from .money import Money


@dataclass(frozen=True)
class BankLine:
    """A change of balance as the bank reports it."""

    on: date
    change: Money


@dataclass(frozen=True)
class Reconciliation:
    """Bank lines with their entry numbers, and those without."""

    matched: tuple[tuple[BankLine, int], ...]
    unmatched: tuple[BankLine, ...]


class ReconciliationService:
    """Remembers which postings the bank has confirmed."""

    def __init__(self, chart: Chart, journal: Journal) -> None:
        self._chart = chart
        self._journal = journal
        self._cleared: set[tuple[int, int]] = set()

    def outstanding(self, path: str) -> list[Movement]:
        """Postings that the bank has yet to show."""
        account = self._chart.leaf(path)
        return [
            movement
            for movement in self._journal.movements(account.path)
            if movement.posting.amount
            and movement.ref not in self._cleared
            and not self._cancelled(movement)
        ]

    def match(self, path: str, lines: Iterable[BankLine], window: int = 3) -> Reconciliation:
        """Clear the nearest posting of the same amount for each line."""
        sign = self._chart.leaf(path).type.sign
        matched, unmatched = [], []
        for line in lines:
            distances = {
                movement: abs((movement.entry.on - line.on).days)
                for movement in self.outstanding(path)
                if movement.posting.amount * sign == line.change
            }
            nearest = min(distances, key=distances.__getitem__, default=None)
            if nearest is None or distances[nearest] > window:
                unmatched.append(line)
            else:
                self._cleared.add(nearest.ref)
                matched.append((line, nearest.entry.number))
        return Reconciliation(tuple(matched), tuple(unmatched))

    def _cancelled(self, movement: Movement) -> bool:
        """Whether a posting and its mirror image are both uncleared."""
        entry = movement.entry
        if entry.reverses is not None:
            return (entry.reverses, movement.position) not in self._cleared
        return self._journal.reversal_of(entry.number) is not None

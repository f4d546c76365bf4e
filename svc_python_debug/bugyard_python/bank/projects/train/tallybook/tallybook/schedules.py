"""Amounts spread over several months."""

from dataclasses import dataclass
from datetime import date

from .accounts import Chart
from .errors import ScheduleError
from .journal import Entry
from .money import Money
from .periods import Calendar, Period
from .posting import Draft, PostingService, transfer


@dataclass(frozen=True)
class Schedule:
    """A total moved in monthly instalments."""

    name: str
    debit: str
    credit: str
    total: Money
    first: Period
    months: int

    def instalments(self) -> list[Draft]:
        """One draft for each month that gets a share."""
        return [
            transfer(
                self.first.shift(index).end,
                f"{self.name} {index + 1}/{self.months}",
                self.debit,
                self.credit,
                share,
            )
            for index, share in enumerate(self.total.allocate([1] * self.months))
            if share
        ]


class ScheduleService:
    """Posts instalments as they fall due."""

    def __init__(self, chart: Chart, calendar: Calendar, postings: PostingService) -> None:
        self._chart = chart
        self._calendar = calendar
        self._postings = postings
        self._pending: dict[str, list[Draft]] = {}

    def add(self, schedule: Schedule) -> None:
        if schedule.name in self._pending:
            raise ScheduleError(f"{schedule.name} exists")
        if schedule.months < 1 or schedule.total.amount <= 0:
            raise ScheduleError("months and total must be positive")
        self._calendar.require_open(schedule.first.end)
        self._chart.postable(schedule.debit)
        self._chart.postable(schedule.credit)
        self._pending[schedule.name] = schedule.instalments()

    def pending(self, name: str) -> list[Draft]:
        """The instalments that are not posted yet."""
        if name not in self._pending:
            raise ScheduleError(f"unknown schedule {name}")
        return list(self._pending[name])

    def cancel(self, name: str) -> list[Draft]:
        """Forget a schedule and return what it had left."""
        dropped = self.pending(name)
        del self._pending[name]
        return dropped

    def due(self, through: date) -> list[tuple[str, Draft]]:
        """Instalments up to a day, by date and then schedule name."""
        found = [
            (name, draft)
            for name in sorted(self._pending)
            for draft in self._pending[name]
            if draft.on <= through
        ]
        return sorted(found, key=lambda item: item[1].on)

    def run(self, through: date) -> list[Entry]:
        """Post what is due, stopping at the first refusal."""
        entries = []
        for name, draft in self.due(through):
            entries.append(self._postings.post(draft))
            self._pending[name].remove(draft)
        return entries

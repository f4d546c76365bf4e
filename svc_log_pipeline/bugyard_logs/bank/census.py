"""The distinct bugs behind the built-in problems, for the catalogue."""

from collections.abc import Hashable, Iterator

from bugyard_logs.bank.incidents import all_incidents


def bugs() -> Iterator[tuple[str, Hashable]]:
    """Each problem's id with each of its bugs: a drift."""
    for incident in all_incidents():
        yield from ((incident.problem_id, drift.name) for drift in incident.drifts)

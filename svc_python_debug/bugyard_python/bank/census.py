"""The distinct bugs behind the built-in problems, for the catalogue."""

from collections.abc import Hashable, Iterator

from bugyard_python.bank import shelf
from bugyard_python.bank.records import read_record, stored_names


def bugs() -> Iterator[tuple[str, Hashable]]:
    """Each problem's id with each of its bugs: an edit, or a written patch."""
    for name in stored_names():
        for entry in read_record(name).entries:
            yield from ((entry.problem_id, tuple(patch)) for patch in entry.patches)
    for project in shelf.built_in():
        for problem in project.problems:
            yield from ((problem["problem_id"], bug) for bug in problem["bugs"])

"""Reading the built-in problems back from their records."""

from collections.abc import Iterator
from functools import lru_cache, partial

from bugyard_python.bank.large_inputs import large_case
from bugyard_python.bank.problem import Problem, SpeedTest
from bugyard_python.bank.records import Record, read_record, stored_names
from bugyard_python.bank.sources import all_sources, split_of
from bugyard_python.tasks import OPTIMIZE
from bugyard_shared.contract import ProblemInfo, task_of
from bugyard_shared.errors import UnavailableError
from bugyard_shared.splices import spliced

_RECORDS_KEPT = 32


def list_problems() -> Iterator[ProblemInfo]:
    for name in stored_names():
        split = split_of(name)
        for entry in read_record(name).entries:
            yield ProblemInfo(
                problem_id=entry.problem_id,
                task_id=task_of(entry.problem_id),
                split=split,
                difficulty=entry.difficulty,
                category=entry.category,
                source=name,
            )


@lru_cache(_RECORDS_KEPT)
def current_record(name: str) -> Record:
    """Raises UnavailableError if the program has changed, since its draws may have too."""
    record, source = read_record(name), all_sources().get(name)
    if source is None or record.heading.digest != source.digest:
        raise UnavailableError(f"The record of {name} is stale: python -m bugyard_python.verify")
    return record


def build_problem(info: ProblemInfo) -> Problem:
    heading, entries = current_record(info.source)
    source = all_sources()[info.source]
    entry = next(entry for entry in entries if entry.problem_id == info.problem_id)
    listing, speed = heading.listing, None
    if info.task_id == OPTIMIZE:
        assert heading.slow_listing and heading.large_input
        listing = heading.slow_listing
        speed = SpeedTest(heading.large_input, partial(large_case, source))
    return Problem(
        function_name=source.name,
        description=source.specification,
        code=spliced(listing, entry.patches),
        solution=heading.listing,
        category=entry.category,
        hidden=[source.case(draw) for draw in sorted([*heading.core, *entry.hidden])],
        passed=entry.passed,
        shown=[source.case(draw) for draw in entry.shown],
        symptoms=entry.symptoms,
        any_order=source.program.any_order,
        speed=speed,
    )

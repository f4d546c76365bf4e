"""`bugyard import python`: users' functions and tests, as a problem pack."""

import asyncio
from pathlib import Path
from typing import NamedTuple

from bugyard_python.bank.packs import StoredProblem
from bugyard_python.importing import checking, extra_inputs, freezing
from bugyard_python.importing.formats import Record, UnusableError, id_of, read_material
from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import Imported
from bugyard_shared.records import read_records, unused_fields
from bugyard_shared.sandbox.pool import Sandbox


class _Made(NamedTuple):
    problems: list[StoredProblem]
    warnings: list[str]
    unused: set[str]


async def import_file(path: Path, name: str, sandbox: Sandbox) -> Imported:
    """Check each record by running it. Raises BadInputError if none can be kept."""
    records = [*map(Record, read_records(path))]
    ids = [id_of(record, position) for position, record in enumerate(records)]
    turns = asyncio.Semaphore(sandbox.settings.workers)

    async def attempt(record_id: str, record: Record) -> _Made | str:
        async with turns:
            try:
                return await _problems_of(record, f"{name}/{record_id}", sandbox)
            except UnusableError as error:
                return str(error)
            except RecursionError:
                return "its data is nested too deeply"

    imported = _collect(ids, await asyncio.gather(*map(attempt, ids, records)))
    if not imported.kept:
        first, reason = imported.left_out[0]
        raise BadInputError(f"No record of {path} can be kept. Record {first}: {reason}.")
    return imported


def _collect(ids: list[str], results: list[_Made | str]) -> Imported:
    imported, taken, unused = Imported(), set[str](), list[set[str]]()
    for record_id, result in zip(ids, results, strict=True):
        if isinstance(result, str):
            imported.left_out.append((record_id, result))
        elif taken & (
            own := {id_ for each in result.problems for id_ in (each.problem_id, each.source)}
        ):
            imported.left_out.append((record_id, "an earlier record has the same id"))
        else:
            taken |= own
            imported.kept += 1
            imported.problems += [problem.model_dump() for problem in result.problems]
            imported.warnings += [(record_id, warning) for warning in result.warnings]
            unused.append(result.unused)
    imported.warnings += unused_fields(unused)
    return imported


async def _problems_of(record: Record, problem_id: str, sandbox: Sandbox) -> _Made:
    material = read_material(record)
    entry_point = await freezing.find_entry_point(sandbox, material)
    tested = await freezing.hidden_cases(sandbox, material, entry_point)
    extra, warnings = await extra_inputs.cases(sandbox, material, entry_point, tested)
    hidden = [*tested, *extra]
    stored = StoredProblem(
        problem_id=problem_id,
        source=problem_id,
        entry_point=entry_point,
        description=material.description,
        solution=material.solution,
        buggy=material.buggy or material.solution,
        hidden=hidden,
        shown=await freezing.shown_cases(sandbox, material, entry_point, hidden),
        tests=material.tests or None,
        tolerance=material.tolerance,
    )
    stored = await checking.with_reference_checked(sandbox, stored)
    if material.buggy:
        problems = [await checking.with_given_bug(sandbox, stored)]
    else:
        problems = await checking.with_injected_bugs(sandbox, stored)
    warnings += [warning for each in problems for warning in checking.warnings_about(each)]
    return _Made(problems, list(dict.fromkeys(warnings)), record.unused)

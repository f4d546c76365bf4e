"""Freezing a record's cases: the calls that its tests make, with the solution's results."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from bugyard_python.bank.cases import pack
from bugyard_python.bank.packs import StoredCase
from bugyard_python.importing.formats import Material, UnusableError
from bugyard_python.runtime.values import canonical, raised
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Limits, Run

_LIMITS = Limits(cpu_seconds=3.0, output_bytes=4 << 20)
_MAX_SHOWN = 8


async def find_entry_point(sandbox: Sandbox, material: Material) -> str:
    if material.entry_point:
        return material.entry_point
    payload = {"solution": material.solution, "tests": material.tests}
    [found] = _records(await sandbox.run("inspect_solution", payload, _LIMITS))
    return str(found["entry"])


async def hidden_cases(sandbox: Sandbox, material: Material, name: str) -> list[StoredCase]:
    cases = await _record(sandbox, material.solution, name, material.tests, material.inputs)
    if not (cases or material.extra_inputs):
        raise UnusableError(f"its tests never call {name}")
    if cases and all(errors := [raised(case.expected) for case in cases]):
        raise UnusableError(f"its solution raises on every input ({errors[0]} on the first)")
    return cases


async def shown_cases(
    sandbox: Sandbox, material: Material, name: str, hidden: Sequence[StoredCase]
) -> list[StoredCase]:
    """The record's examples, apart from those that are scored."""
    if not material.example_tests.strip():
        return []
    try:
        examples = await _record(sandbox, material.solution, name, material.example_tests, [])
    except UnusableError:
        return []  # Published examples are sometimes wrong, and the problem does not need them.
    scored = {canonical(case.arguments) for case in hidden}
    return [case for case in examples if canonical(case.arguments) not in scored][:_MAX_SHOWN]


async def _record(
    sandbox: Sandbox, solution: str, name: str, tests: str, inputs: list[list[Any]]
) -> list[StoredCase]:
    packed = [pack(tuple(arguments)) for arguments in inputs]
    payload = {"solution": solution, "name": name, "tests": tests, "inputs": packed}
    calls = _records(await sandbox.run("record_calls", payload, _LIMITS))
    try:
        cases = [StoredCase.model_validate(call) for call in calls]
    except ValidationError:
        raise UnusableError("its tests pass arguments that are not plain data") from None
    if not all(case.has_plain_result for case in cases):
        raise UnusableError("its solution returns something that is not plain data")
    # By `repr`, since a test may well tell 1 from 1.0.
    return list({repr(case.arguments): case for case in cases}.values())


def _records(run: Run) -> list[Any]:
    if run.failure:
        raise UnusableError(f"running its solution and tests ended with '{run.failure}'")
    for record in run.records:
        if isinstance(record, dict) and "error" in record:
            raise UnusableError(str(record["error"]))
    return run.records

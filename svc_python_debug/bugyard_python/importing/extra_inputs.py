"""EvalPlus's `base_input` and `plus_input` as hidden cases, as many as one grade has room for."""

import json
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from typing import Any

from bugyard_python.bank.cases import pack
from bugyard_python.bank.packs import StoredCase
from bugyard_python.importing.formats import Material, UnusableError
from bugyard_python.runtime.values import decode, encode, raised
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Limits

_LIMITS, _RUNS = Limits(cpu_seconds=1.0, output_bytes=4 << 20), 4
# The solution gets a fifth of a grade's CPU at most, so that a slower right answer passes too.
_SECONDS, _SECONDS_EACH = 0.2, 0.02
_BYTES, _BYTES_EACH = 1 << 20, 64 << 10
_EXAMPLES = 20
_COSTLY, _RAISES = "they are too slow or too large", "its solution raises on them"


async def cases(
    sandbox: Sandbox, material: Material, name: str, tested: Sequence[StoredCase]
) -> tuple[list[StoredCase], list[str]]:
    """The cases beyond those that are `tested`, and a warning for each kind that is left out."""
    inputs = _new_inputs(material.extra_inputs, tested)
    kept, left_out = list[StoredCase](), Counter({_COSTLY: len(inputs)})
    seconds, size = _SECONDS, _BYTES
    async for case, took in _calls(sandbox, material.solution, name, inputs):
        length = len(json.dumps([case.arguments, case.expected]))
        if took > min(seconds, _SECONDS_EACH) or length > min(size, _BYTES_EACH):
            continue
        left_out[_COSTLY] -= 1
        if raised(case.expected) or not case.has_plain_result:
            left_out[_RAISES if raised(case.expected) else "their results are not plain data"] += 1
        else:
            kept.append(case)
            seconds, size = seconds - took, size - length
    warnings = [
        f"{count:,} of its {len(material.extra_inputs):,} inputs are left out: {why}"
        for why, count in (+left_out).items()
    ]
    if not (kept or tested):
        raise UnusableError("; ".join(warnings))
    return kept, warnings


def _new_inputs(inputs: list[list[Any]], tested: Sequence[StoredCase]) -> list[bytes]:
    examples = [decode(case.arguments) for case in tested]
    found: dict[str, bytes] = {}
    for given in inputs:
        arguments = [
            _like(value, [example[at] for example in examples if at < len(example)])
            for at, value in enumerate(given)
        ]
        found[repr(encode(arguments))] = pack(tuple(arguments))
    known = {repr(case.arguments) for case in tested}
    return [packed for key, packed in found.items() if key not in known]


def _like(value: Any, examples: list[Any]) -> Any:
    """JSON has no tuples, sets or numbers as keys. The tests' own calls show where they belong."""
    if isinstance(value, dict) and (dicts := [it for it in examples if isinstance(it, dict)]):
        numbered = {type(key) for it in dicts for key in it} == {int}
        items = [item for it in dicts for item in it.values()]
        return {
            int(key) if numbered and key.removeprefix("-").isdecimal() else key: _like(item, items)
            for key, item in value.items()
        }
    groups = [it for it in examples if isinstance(it, list | tuple | set)]
    if not (isinstance(value, list) and groups):
        return value
    kinds = set(map(type, groups))
    inner = [it for group in groups for it in group if isinstance(it, list | tuple | set | dict)]
    items = [_like(item, inner[:_EXAMPLES]) for item in value] if inner else value
    is_set = kinds == {set} and not any(isinstance(it, list | dict) for it in items)
    return set(items) if is_set else tuple(items) if kinds == {tuple} else items


async def _calls(
    sandbox: Sandbox, solution: str, name: str, inputs: list[bytes]
) -> AsyncIterator[tuple[StoredCase, float]]:
    """Each call with its CPU time. After one that stops a run, a few more runs take the rest."""
    for _ in range(_RUNS):
        if not inputs:
            return
        payload = {"solution": solution, "name": name, "inputs": inputs}
        records = (await sandbox.run("record_timed_calls", payload, _LIMITS)).records
        for call, seconds in zip(records[::2], records[1::2], strict=False):
            yield StoredCase(**call, is_extra=True), seconds
        inputs = inputs[len(records) // 2 + 1 :]

"""Probes: a model's own snippet, run beside the broken program and no case at all."""

import re

from bugyard_python.bank.problem import Problem
from bugyard_shared.extraction import candidates
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Limits
from bugyard_shared.text import printable

_LIMITS = Limits(cpu_seconds=1.0, output_bytes=128 << 10)
_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


async def run_probe(sandbox: Sandbox, problem: Problem, content: str) -> str:
    if not (found := candidates(content)):
        return f"Send Python to run, such as `print({problem.function_name}(...))`."
    run = await sandbox.run("probe", {"snippet": found[0], "shown": problem.code}, _LIMITS)
    said = "".join(piece for piece in run.records if isinstance(piece, str)).rstrip()
    if run.failure:
        said += f"\n[The probe was stopped: {run.failure}.]"
    lines = _ADDRESS.sub("", said).lstrip("\n").expandtabs().split("\n")
    return "\n".join(map(printable, lines)) or "The probe printed nothing."

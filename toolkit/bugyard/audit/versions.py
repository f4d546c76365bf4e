"""Rule 7: a digest of each task's problems and sample rewards, recorded with its version.

`python -m bugyard.audit.versions` records the digests, or with `--check` only compares them. It
refuses a changed one whose task kept its version.
The digests cover a fixed sample, so adding problems leaves them alone. The host's Python is left
out of versions and digests, so one record holds on each supported one.
"""

import asyncio
import hashlib
import sys
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from bugyard.audit.trial import outcome
from bugyard.domains import auditor_of, open_bank
from bugyard_shared.domain import Finding
from bugyard_shared.interpreter import RUNS_ON, without_python
from bugyard_shared.seeding import stable_hash
from bugyard_shared.service import Service

RECORD = Path(__file__).with_name("versions.json")
_SAMPLE, _WORKSPACE_SAMPLE = 12, 5


class Recorded(BaseModel):
    version: str
    digests: dict[str, str]
    """By problem id."""


_Record = TypeAdapter(dict[str, Recorded])


def read_record() -> dict[str, Recorded]:
    return _Record.validate_json(RECORD.read_bytes())


async def digest(service: Service, problem_id: str) -> str:
    """Covers what a model sees, what is hidden, and the rewards of right and wrong answers."""
    domain, auditor = service.domain, auditor_of(service)
    description = await domain.describe(problem_id, hints=True)
    replies = [await domain.solution(problem_id), description.starter, ""]
    grades = [outcome(await domain.grade(problem_id, text, explain=False)) for text in replies]
    prompt = description.prompt.replace(RUNS_ON, "")
    content = repr([prompt, await auditor.fingerprint(problem_id), grades])
    return hashlib.sha256(content.encode()).hexdigest()[:16]


async def judge_version(service: Service, task_id: str, recorded: Recorded | None) -> list[Finding]:
    version = _version(service, task_id)
    if recorded is None or recorded.version != version:
        return [Finding(7, f"version {version} is not recorded: python -m bugyard.audit.versions")]
    return [
        Finding(7, f"{problem_id} has changed, but the version is still {version}")
        for problem_id, before in recorded.digests.items()
        if problem_id not in service.index.problems or await digest(service, problem_id) != before
    ]


def _version(service: Service, task_id: str) -> str:
    return without_python(service.index.task(task_id).version)


async def _sample(service: Service, task_id: str) -> Recorded:
    ids = sorted((p.problem_id for p in service.index.matching(task_id)), key=stable_hash)
    size = _WORKSPACE_SAMPLE if service.index.task(task_id).workspace else _SAMPLE
    digests = {problem_id: await digest(service, problem_id) for problem_id in ids[:size]}
    return Recorded(version=_version(service, task_id), digests=digests)


async def _main(*, check: bool) -> str | None:
    """Record each task that has a new version, and give the complaints about the others."""
    record, findings = read_record(), []
    async with open_bank() as bank:
        for task_id in bank.index.tasks:
            service, recorded = bank.service(task_id), record.get(task_id)
            if check or (recorded and recorded.version == _version(service, task_id)):
                findings += await judge_version(service, task_id, recorded)
            else:
                record[task_id] = await _sample(service, task_id)
                RECORD.write_bytes(_Record.dump_json(record, indent=1) + b"\n")
    return "\n".join(finding.message for finding in findings) or None


if __name__ == "__main__":
    sys.exit(asyncio.run(_main(check="--check" in sys.argv)))

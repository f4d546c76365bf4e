"""Turning a project and its edits into what a child needs. Compiling happens in the sandbox."""

import asyncio
from base64 import b64decode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from bugyard_python.bank.project import SITE, WHOLE_MODULE, Code, Layout
from bugyard_shared.caching import Cache
from bugyard_shared.errors import SandboxUnavailableError
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.protocol import ROOT
from bugyard_shared.sandbox.run import Ending, Limits

RUNTIME = "bugyard_python.runtime.suite.jobs"
_COMPILING = Limits(cpu_seconds=10, output_bytes=11 << 20)
_BATCH_CHARS, _KEPT_BYTES = 300_000, 24 << 20
Audience = Literal["test", "graded"]
"""Whether tests are compiled for the model to run, or for the grader."""
Edits = Mapping[str, str | None]
"""The text of each file that differs from the right project's. None is a deleted file."""
Job = tuple[str, str, str, bytes | None]
"""A file's absolute path, its text, its mode, and the right file's code."""


@dataclass(frozen=True)
class Compiled:
    code: bytes | None = None
    changed: Sequence[str] = (WHOLE_MODULE,)
    error: str | None = None
    size: int = 0


@dataclass
class Build:
    tree: dict[str, Any]
    changed: set[str] = field(default_factory=set)
    """The functions that differ from the right project's, as `path::function`."""
    errors: dict[str, str] = field(default_factory=dict)
    """Why each edited file that does not compile fails to."""


class Compiler:
    """One for all projects, so that what it keeps of edited files is bounded."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox.beside(RUNTIME)
        self._kept = Cache[Job, Compiled](_KEPT_BYTES, weigh=lambda compiled: compiled.size)

    async def edited(self, job: Job) -> Compiled:
        async def make() -> Compiled:
            return (await self.compile([job]))[0]

        return await self._kept.get(job, make)

    async def compile(self, jobs: Sequence[Job]) -> list[Compiled]:
        run = await self.sandbox.read("compile_files", {"files": list(jobs)}, _COMPILING)
        if run.ending is Ending.RAISED or (run.failure and len(jobs) > 1):
            raise SandboxUnavailableError(f"The sandbox failed while compiling ({run.ending}).")
        records = [{"error": f"it is too complex to compile ({run.failure})"}]
        return list(map(_compiled, jobs, records if run.failure else run.records))


def _compiled(job: Job, record: dict[str, Any]) -> Compiled:
    if "error" in record:
        return Compiled(error=record["error"], size=len(job[1]))
    code, changed = b64decode(record["code"]), record["changed"]
    size = len(job[1]) + len(code)
    return Compiled(code, (WHOLE_MODULE,) if changed is None else changed, size=size)


class Builder:
    """Builds one project. The right files are compiled once, at their first use."""

    def __init__(self, code: Code, layout: Layout, compiler: Compiler) -> None:
        self.code, self.layout, self.sandbox = code, layout, compiler.sandbox
        self._compiler, self._lock = compiler, asyncio.Lock()
        self._files = {f"{ROOT}/{path}": text for path, text in code.files.items()}
        self._files |= {f"{SITE}/{path}": text for path, text in code.site.items()}
        self._right: dict[str, dict[str, bytes]] = {}

    async def build(self, edits: Edits, audience: Audience) -> Build:
        code = await self._right_code("source") | await self._right_code(audience)
        files = dict(self._files)
        build = Build({"files": files, "code": code, **vars(self.layout)})
        for path, text in edits.items():
            if text == files.get(place := f"{ROOT}/{path}"):
                continue
            right, is_source = code.pop(place, None), self.layout.is_source(path)
            if text is None:
                del files[place]
                compiled = Compiled()
            else:
                files[place] = text
                job = (place, text, "source", right) if is_source else (place, text, audience, None)
                compiled = await self._compiler.edited(job)
            if compiled.code:
                code[place] = compiled.code
            if compiled.error:
                build.errors[path] = compiled.error
            build.changed |= {f"{path}::{name}" for name in compiled.changed if is_source}
        return build

    async def _right_code(self, mode: str) -> dict[str, bytes]:
        async with self._lock:
            if mode not in self._right:
                batches = self._batches(mode)
                done = await asyncio.gather(*map(self._compiler.compile, batches))
                self._right[mode] = {
                    job[0]: compiled.code
                    for batch, results in zip(batches, done, strict=True)
                    for job, compiled in zip(batch, results, strict=True)
                    if compiled.code
                }
        return self._right[mode]

    def _batches(self, mode: str) -> list[list[Job]]:
        batches: list[list[Job]] = []
        room = 0
        for place, text in self._files.items():
            path = place.removeprefix(f"{ROOT}/")
            is_test = path != place and self.layout.is_test_side(path)
            if place.endswith(".py") and is_test == (mode != "source"):
                if (room := room - len(text) - 1) < 0:
                    batches.append([])
                    room = _BATCH_CHARS - len(text)
                batches[-1].append((place, text, mode, None))
        return batches

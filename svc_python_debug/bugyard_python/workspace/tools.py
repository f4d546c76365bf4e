"""The tools that run a project: `run`, `test` and `debug`. Their children get no hidden test."""

import re
from dataclasses import dataclass

from pydantic import Field

from bugyard_python.bank.masks import mask_of, members
from bugyard_python.workspace.bench import Bench
from bugyard_python.workspace.building import Build
from bugyard_python.workspace.running import Results, limits_of, run_tests
from bugyard_shared.errors import suggest
from bugyard_shared.sandbox.run import Limits
from bugyard_shared.text import clip
from bugyard_shared.workspace.calls import Arguments
from bugyard_shared.workspace.files import MistakeError
from bugyard_shared.workspace.python_tools import Commands, Run, scrubbed, stop_note, transcript

_SNIPPET = Limits(cpu_seconds=3.0)
_EXPLAINED, _NAMED = 3, 15
_NAMES_A_TEST = re.compile(r"[\w./-]+\.py(::.*)?|(\w+::)?test\w*(\[.*\])?")


class Test(Arguments):
    """Run the visible tests, or some of them, and show how they fail."""

    target: str = Field(
        "", max_length=2000, description="A folder, file or test id, or a part of a test's name."
    )


class Debug(Arguments):
    """Run a test or a snippet under pdb with a list of commands, and show the transcript.

    It stops at the first line, and again at an error that is not caught.
    """

    target: str = Field(min_length=1, description="One test's id, or Python code.")
    commands: Commands


TOOLS = (Run, Test, Debug)


@dataclass(frozen=True)
class Session:
    """A workspace as it stands, built without its hidden tests."""

    bench: Bench
    build: Build
    visible: int

    async def use(self, call: Arguments) -> str:
        match call:
            case Test(target=target):
                return await self._test(target.strip())
            case Debug(target=target, commands=commands):
                return await self._debug(target.strip(), commands)
        assert isinstance(call, Run)
        return await self._show("run_snippet", _SNIPPET, code=call.code, commands=None)

    async def _show(self, job: str, limits: Limits, **payload: object) -> str:
        run = await self.bench.sandbox.run(job, {"tree": self.build.tree, **payload}, limits)
        return transcript(run, limits)

    async def _debug(self, target: str, commands: list[str]) -> str:
        suite = self.bench.suite
        if target not in suite.tests and not _NAMES_A_TEST.fullmatch(target):
            return await self._show("run_snippet", _SNIPPET, code=target, commands=commands)
        first, *others = members(self._matching(target))
        note = f"{len(others) + 1} tests match. This is the first.\n" * bool(others)
        test = suite.tests[first]
        return note + await self._show("debug_test", limits_of(suite), test=test, commands=commands)

    async def _test(self, target: str) -> str:
        suite = self.bench.suite
        asked = self._matching(target)
        needed = asked if target else asked & suite.reaching(self.build.changed)
        limits = limits_of(suite)
        results = await run_tests(
            self.bench.sandbox, self.build, suite, needed, limits, explain=_EXPLAINED
        )
        return scrubbed(self._summary(results, asked, limits))

    def _matching(self, target: str) -> int:
        """The visible tests that a target names, as pytest would take it, or else in part."""
        names = {test: self.bench.suite.tests[test] for test in members(self.visible)}

        def find(word: str) -> int:
            word = word.removeprefix("/project").removeprefix("./").strip("/")
            whole = re.compile(rf"(^|/|::){re.escape(word)}($|/|::|\[)" if word.strip(".") else "")
            found = mask_of(test for test, name in names.items() if whole.search(name))
            return found or mask_of(test for test, name in names.items() if word in name)

        found = find(target)
        for word in () if found else target.split()[:20]:
            found |= 0 if word.startswith("-") else find(word)
        if not found:
            known = [name for name in names.values() if len(name) < 150][:1000]
            raise MistakeError(
                f"No test matches '{clip(target, 200)}'.{suggest(target, known)} "
                "Tests that cannot run in the sandbox are left out."
            )
        return found

    def _summary(self, results: Results, asked: int, limits: Limits) -> str:
        names, records = self.bench.suite.tests, results.records
        failed = [test for test in members(results.failing) if test in records]
        shown = [
            f"FAILED {clip(names[test], 200)}"
            + (f"\n{records[test]['text']}\n" if "text" in records[test] else "")
            for test in failed[:_NAMED]
        ]
        shown += [f"[{len(failed) - _NAMED:,} more failures are cut.]"] * (len(failed) > _NAMED)
        unrun = members(results.asked & ~mask_of(records))
        counts = f"{len(failed):,} failed, {asked.bit_count() - len(failed) - len(unrun):,} passed"
        if unrun:
            counts += f", {len(unrun):,} not finished"
            shown.append(f"{stop_note(results.run, limits)} It was at {names[unrun[0]]}".strip())
        errors = (f"{path} does not compile: {why}" for path, why in self.build.errors.items())
        return "\n".join([f"{counts}.", *errors, *shown]).rstrip()

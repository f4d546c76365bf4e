"""Trying a changed project against its tests, to learn how each of them fails."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bugyard_python.bank.masks import mask_of, members
from bugyard_python.bank.project import Splices
from bugyard_python.importing.projects.journal import Journal
from bugyard_python.importing.projects.survey import Survey
from bugyard_python.workspace.building import Builder
from bugyard_python.workspace.running import Record, run_tests
from bugyard_shared.sandbox.run import Limits
from bugyard_shared.workspace.python_tools import transcript

_OUTPUT_BYTES = 4 << 20


class Failure(NamedTuple):
    checks: int
    """How many the test got past."""
    error: str


@dataclass(frozen=True)
class Trial:
    functions: list[str]
    failures: dict[int, Failure]
    details: dict[int, Record]

    @property
    def failing(self) -> int:
        return mask_of(self.failures)


class Laboratory:
    def __init__(self, builder: Builder, survey: Survey, journal: Journal) -> None:
        self.code, self.survey, self.suite = builder.code, survey, survey.suite
        self._builder, self._journal = builder, journal
        self._sound: dict[int, bool] = {}

    async def trial(self, changes: Sequence[Splices], **options: Any) -> Trial | None:
        """None if the changed code does not compile, or its tests do not end in good time.

        The options are those of the job `run_tests`, and may stop it before its end.
        """
        found = await self._journal.recall((changes, options), lambda: self._try(changes, options))
        if found is None:
            return None
        functions, records = found
        return Trial(
            functions,
            {test: Failure(said["checks"], said["error"]) for test, said in records},
            {test: said for test, said in records if "message" in said},
        )

    async def _try(self, changes: Sequence[Splices], options: dict[str, Any]) -> Any:
        build = await self._builder.build(self.code.with_splices(changes), "graded")
        if build.errors or not (tests := self.suite.reaching(build.changed)):
            return None
        limits, sandbox = self._limits(tests), self._builder.sandbox
        results = await run_tests(sandbox, build, self.suite, tests, limits, **options)
        records = [pair for pair in results.records.items() if pair[1]["status"] != "passed"]
        if results.run.failure or any(said.get("status") != "failed" for _, said in records):
            return None
        return sorted(build.changed), [(test, said | {"text": ""}) for test, said in records]

    def _limits(self, tests: int) -> Limits:
        """Well under the grader's, so that a slower machine gives the same verdict."""
        usual = sum(self.survey.seconds[test] for test in members(tests))
        return Limits(min(0.7 + 2.5 * usual, self.suite.cpu_seconds / 2), _OUTPUT_BYTES)

    async def is_sound(self, tests: int) -> bool:
        """Whether the right code passes those tests when no others run with them."""

        async def ask() -> bool:
            build, sandbox = await self._builder.build({}, "graded"), self._builder.sandbox
            results = await run_tests(sandbox, build, self.suite, tests, self._limits(tests))
            return not (results.failing or results.failure)

        if tests not in self._sound:
            is_surveyed = tests == self.suite.everything
            self._sound[tests] = is_surveyed or await self._journal.recall(tests, ask)
        return self._sound[tests]

    async def output_of(self, snippet: str, changes: Sequence[Splices]) -> str:
        async def ask() -> str:
            build = await self._builder.build(self.code.with_splices(changes), "graded")
            payload, limits = {"tree": build.tree, "code": snippet, "commands": None}, Limits(3)
            return transcript(
                await self._builder.sandbox.run("run_snippet", payload, limits), limits
            )

        return str(await self._journal.recall((snippet, changes), ask))

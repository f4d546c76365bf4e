"""One project, ready to be run. Its problems share this."""

import asyncio

from bugyard_python.bank.masks import members
from bugyard_python.bank.project import Code, Study
from bugyard_python.workspace.building import Builder, Compiler
from bugyard_python.workspace.running import limits_of, run_tests
from bugyard_shared.errors import UnavailableError


class Bench:
    def __init__(self, code: Code, study: Study, compiler: Compiler) -> None:
        self.code, self.suite, self.bugs = code, study.suite, study.bugs
        self.builder = Builder(code, study.suite.layout, compiler)
        self.sandbox = compiler.sandbox
        self._is_sound, self._checking = False, asyncio.Lock()

    def why_read_only(self, path: str) -> str | None:
        if self.suite.layout.is_test_side(path):
            return "tests and their support cannot be changed"
        return None if path.endswith(".py") else "only Python source can be changed"

    async def check_soundness(self) -> None:
        """Raise UnavailableError unless the right code passes here, as it did at its import."""
        async with self._checking:
            if self._is_sound:
                return
            suite, build = self.suite, await self.builder.build({}, "graded")
            results = await run_tests(
                self.sandbox, build, suite, suite.everything, limits_of(suite)
            )
            if results.failing:
                raise UnavailableError(
                    f"The right code of '{self.code.name}' fails "
                    f"{suite.tests[members(results.failing)[0]]} on this server, so its problems "
                    "cannot be graded. Import it again here."
                )
            self._is_sound = True

"""A pytest session that the fork server starts, and that each child carries on."""

import logging
import random
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pytest
from _pytest.config import ConftestImportFailure, _prepareconfig
from _pytest.nodes import Node

from bugyard_shared.sandbox.protocol import ROOT

# These need a terminal, descriptors or threads, or do nothing that a verdict depends on.
_LEFT_OUT = """debugging pastebin junitxml cacheprovider setuponly setupplan stepwise
    unraisableexception threadexception faulthandler"""
_ARGUMENTS = [
    *("--disable-plugin-autoload", "--assert=plain", "--capture=sys", f"--rootdir={ROOT}"),
    "--basetemp=/tmp/pytest",
    *(f"-pno:{name}" for name in _LEFT_OUT.split()),
]


@dataclass
class Outcome:
    """What became of one test. It passed only if it was heard to."""

    has_passed: bool = False
    is_skipped: bool = False
    errors: list[BaseException] = field(default_factory=list)
    printed: str = ""

    @property
    def status(self) -> str:
        if self.errors or not (self.has_passed or self.is_skipped):
            return "failed"
        return "skipped" if self.is_skipped else "passed"


class Runner:
    """Also a pytest plugin."""

    def __init__(self) -> None:
        self.before_call: Callable[[pytest.Item], None] = lambda _: None
        self.uncollected: dict[str, BaseException | None] = {}
        """The files and classes that raised an error, or with None asked to be skipped."""
        self._outcome = Outcome()
        self._raised: BaseException = AssertionError()
        self._wanted: dict[str, set[str]] | None = None
        self._folders: set[str] = set()
        self.config = _prepareconfig(list(_ARGUMENTS), [self])
        vars(self.config.option).update(assertmode="rewrite", trace=False, usepdb=False)
        self.config.pluginmanager._using_pyargs = True  # Lets a conftest.py name plugins.
        self.config._do_configure()
        self.config.pluginmanager.unregister(name="terminalreporter")
        self._session = pytest.Session.from_config(self.config)
        self.config.hook.pytest_sessionstart(session=self._session)
        # Only reports read it, and it is slow to find.
        pytest.Item.location = ("", None, "")  # type: ignore[assignment, method-assign]
        Node._repr_failure_py = self._hold  # type: ignore[assignment, method-assign]
        pytest.Collector.repr_failure = self._hold  # type: ignore[assignment, method-assign]

    def _hold(self, raised: pytest.ExceptionInfo[BaseException], style: object = None) -> str:
        """In place of pytest's report of a failure, which costs more than most tests."""
        self._raised = _cause_of(raised.value)
        return ""

    def configure(self, options: dict[str, Any], *, explain: bool) -> None:
        """Take the project's own options, in the form that `Config.getini` gives."""
        self.config._inicache.update(options)
        if not explain:
            self.config.pluginmanager.unregister(name="assertion")

    def collect(self, paths: Sequence[str]) -> list[pytest.Item]:
        """Every test in the files and folders."""
        try:
            with warnings.catch_warnings():
                return list(self._session.perform_collect(list(paths)))
        except (pytest.UsageError, pytest.skip.Exception):
            return []

    def find(self, tests: Sequence[str]) -> dict[str, pytest.Item]:
        """The items of those tests that can be collected. Nothing else is imported or built."""
        self._wanted = {}
        for test in tests:
            path, name, *_ = test.partition("[")[0].split("::")
            self._wanted.setdefault(f"{ROOT}/{path}", set()).add(name)
        self._folders = {str(folder) for path in self._wanted for folder in Path(path).parents}
        return {item.nodeid: item for item in self.collect(list(self._wanted))}

    def run(self, items: Sequence[pytest.Item], seed: int) -> Iterator[Outcome]:
        for item, following in zip(items, [*items[1:], None], strict=False):
            self._outcome = Outcome()
            random.seed(seed)
            self.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
            yield self._outcome

    def close(self) -> None:
        self.config._ensure_unconfigure()
        logging.root.handlers.clear()
        sys.stdin = sys.__stdin__

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return None if self._wanted is None else str(collection_path) not in self._folders

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: pytest.Collector, name: str) -> list[Any] | None:
        if self._wanted is None or not isinstance(collector, pytest.Module):
            return None
        return None if name in self._wanted.get(str(collector.path), ()) else []

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self.uncollected[report.nodeid] = self._raised if report.failed else None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_call(self, item: pytest.Item) -> None:
        self.before_call(item)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        outcome = self._outcome
        if report.failed:
            outcome.errors.append(self._raised)
            outcome.printed = report.capstdout + report.capstderr
        elif not isinstance(report, pytest.SubtestReport):
            outcome.is_skipped |= report.skipped
            outcome.has_passed |= report.passed and report.when == "call"


def _cause_of(error: BaseException) -> BaseException:
    """pytest wraps an error that is raised while it imports a test file."""
    if isinstance(error, ConftestImportFailure):
        return error.cause
    is_wrapped = type(error).__name__ == "CollectError"
    return error.__cause__ if is_wrapped and error.__cause__ else error

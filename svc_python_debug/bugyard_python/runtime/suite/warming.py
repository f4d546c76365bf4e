"""Making the fork server ready: all that pytest loads late is loaded, and a session is started."""

import importlib
import os
import pkgutil
import socket
import sys
import warnings
from contextlib import suppress
from typing import Any

import _pytest
import pytest
from _pytest import capture

from bugyard_python.runtime.suite.checks import WATCH
from bugyard_python.runtime.suite.session import Runner
from bugyard_shared.sandbox.memory_disk import modules
from bugyard_shared.sandbox.memory_disk.disk import DISK
from bugyard_shared.sandbox.protocol import ROOT

# Children cannot load C extensions, and which of these exist depends on the build.
_WANTED = """packaging.requirements packaging.version doctest unittest.mock importlib.metadata
    importlib.resources _bz2 _lzma _elementtree _multibytecodec _codecs_cn _codecs_jp _codecs_kr
    _codecs_tw grp gettext hashlib pickle queue secrets threading uuid html"""
_SAMPLE = """
import unittest
import pytest

@pytest.fixture
def folder(tmp_path):
    return tmp_path

@pytest.mark.parametrize("number", range(12))
def test_each(number, folder):
    with pytest.raises(KeyError):
        {}[number]

class Case(unittest.TestCase):
    def test_one(self):
        self.assertEqual([1], [2])
"""

for _name in [
    *_WANTED.split(),
    *(m.name for m in pkgutil.walk_packages(_pytest.__path__, "_pytest.")),
]:
    with suppress(ImportError):
        importlib.import_module(_name)


def warm_runner() -> Runner:
    """A session that has collected nothing, after a rehearsal that leaves no trace."""
    modules.install()
    socket.gethostname = lambda: os.uname().nodename
    # No descriptor can be redirected, and nothing in a child writes to one: `capfd` is `capsys`.
    vars(capture).update(FDCapture=capture.SysCapture, FDCaptureBinary=capture.SysCaptureBinary)
    _sort_sets_of_parameters()
    sys.warnoptions.clear()
    warnings.resetwarnings()
    rehearsal = Runner()
    modules.mount({"files": {f"{ROOT}/test_sample.py": _SAMPLE}, "code": {}, "path": [ROOT]})
    found = rehearsal.collect([ROOT])
    statuses = [outcome.status for outcome in rehearsal.run(found, 0)]
    if statuses != ["passed"] * 12 + ["failed"]:
        raise OSError(f"pytest does not work in the sandbox: its rehearsal gave {statuses}")
    rehearsal.close()
    del sys.modules["test_sample"]
    WATCH.start(None)
    DISK.clear()
    return Runner()


def _sort_sets_of_parameters() -> None:
    """A test's id may hold its position, and a set's order can follow memory addresses."""
    parametrize: Any = pytest.Metafunc.parametrize

    def in_order(self: Any, argnames: Any, argvalues: Any, *more: Any, **options: Any) -> None:
        is_set = isinstance(argvalues, set | frozenset)
        parametrize(
            self, argnames, sorted(argvalues, key=repr) if is_set else argvalues, *more, **options
        )

    pytest.Metafunc.parametrize = in_order  # type: ignore[method-assign]

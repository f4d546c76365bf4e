import os
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from bugyard.cli import main
from bugyard.evaluation.endpoint import KEY_VARIABLES
from tests.toolkit.evaluation.stand_ins import chat_endpoint
from tests.toolkit.training.solved import project, query  # noqa: F401


@pytest.fixture
def endpoint(monkeypatch, tmp_path):
    """A local endpoint, which the environment names so that nothing can reach the default one."""
    for name in (*KEY_VARIABLES, "BUGYARD_URL", "SQL_DEBUG_URL", "BUGYARD_PACKS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    with chat_endpoint() as server:
        monkeypatch.setenv("API_BASE_URL", server.url)
        monkeypatch.setenv("MODEL_NAME", "org/tiny")
        yield server


@pytest.fixture
def command(endpoint, monkeypatch, capsys):
    """Runs `bugyard` in this process, which saves seconds of imports, and in a thread of its own,
    which spares pytest's event loop and signals."""

    def run(*arguments, entry=main):
        monkeypatch.setattr(sys, "argv", ["bugyard", *map(os.fspath, arguments)])
        with ThreadPoolExecutor(1) as thread, pytest.raises(SystemExit) as ending:
            thread.submit(entry).result()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=ending.value.code or 0, out=out, err=err)

    return run

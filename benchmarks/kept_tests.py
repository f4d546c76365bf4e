"""A pytest plugin for the cold process: it runs only the tests that the importer kept."""

from pathlib import Path

import pytest

LIST = "kept-tests.txt"


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    kept = set(Path(LIST).read_text(encoding="utf-8").split("\n"))
    items[:] = [item for item in items if item.nodeid in kept]

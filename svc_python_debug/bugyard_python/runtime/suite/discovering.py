"""What an import needs to know of a project's pytest set-up."""

import inspect
from pathlib import Path
from typing import Any

import pytest
from _pytest.config.findpaths import locate_config

from bugyard_shared.sandbox.protocol import ROOT

_OPTIONS = "python_files python_classes python_functions filterwarnings usefixtures norecursedirs"


def read_options(config: pytest.Config) -> dict[str, Any]:
    """The options that bear on which tests there are and whether they pass. `addopts` does not."""
    _, config._inipath, config._inicfg, _ = locate_config(Path(ROOT), [])
    config._inicache.clear()
    options = {name: config.getini(name) for name in [*_OPTIONS.split(), "testpaths"]}
    return options | {"pythonpath": [str(path) for path in config.getini("pythonpath")]}


def unit_of(item: pytest.Item) -> str | None:
    """The file and name of the function that a test runs, which a subclass may have inherited."""
    try:
        code = inspect.unwrap(getattr(item, "function")).__code__  # noqa: B009
    except (AttributeError, ValueError):
        return None
    return f"{code.co_filename.removeprefix(f'{ROOT}/')}::{code.co_qualname}"

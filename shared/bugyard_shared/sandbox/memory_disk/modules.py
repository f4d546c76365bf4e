"""Importing a project from the disk in memory, with the code that the service has kept for it."""

import builtins
import marshal
import random
import sys
import tempfile
from importlib.machinery import FileFinder, PathFinder, SourceFileLoader
from importlib.util import decode_source
from types import CodeType
from typing import Any

from bugyard_shared.sandbox.memory_disk import system
from bugyard_shared.sandbox.memory_disk.disk import DISK
from bugyard_shared.sandbox.protocol import ROOT

_compiled: dict[str, bytes] = {}


class _Loader(SourceFileLoader):
    def get_data(self, path: str) -> bytes:
        return bytes(DISK.find(path).data)

    def get_code(self, fullname: str | None) -> CodeType:
        if self.path in _compiled:
            code: CodeType = marshal.loads(_compiled[self.path])
            return code
        return compile(
            decode_source(self.get_data(self.path)), self.path, "exec", dont_inherit=True
        )


def install() -> None:
    """Put the disk behind `open`, `os` and `import`, from a runtime's `settle_in`."""
    system.install()
    DISK.clear()
    tempfile.tempdir = "/tmp"
    vars(tempfile)["_Random"] = lambda: random.Random(0)
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    sys.dont_write_bytecode = True
    sys.path_hooks[:] = [FileFinder.path_hook((_Loader, [".py"]))]
    sys.path_importer_cache.clear()
    sys.meta_path.insert(len(sys.meta_path) - 1, PathFinder)


def mount(tree: dict[str, Any]) -> None:
    """Make a job's `files` importable, from the folders in its `path`.

    Both `files` and their marshalled `code`, where there is any, are by absolute path.
    """
    DISK.mount(tree["files"])
    _compiled.update(tree["code"])
    sys.path[:] = tree["path"]
    sys.path_importer_cache.clear()
    DISK.cwd = ROOT
    # The project may be a package that pytest has imported for itself.
    held = {name.partition(".")[0] for name in sys.modules} - sys.stdlib_module_names
    starts = [f"{folder}/{name}" for folder in sys.path for name in held]
    for start in starts:
        if f"{start}.py" in tree["files"] or f"{start}/__init__.py" in tree["files"]:
            _forget(start.rpartition("/")[2])


def _forget(package: str) -> None:
    for name in [name for name in sys.modules if name.partition(".")[0] == package]:
        del sys.modules[name]

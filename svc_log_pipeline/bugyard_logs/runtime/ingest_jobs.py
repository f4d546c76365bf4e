"""The jobs that run a changed ingest package. They are given logs, and never hidden counters."""

import importlib
import marshal
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bugyard_logs.runtime.layout import LOGS, Table, table_of
from bugyard_shared.sandbox.debugging import run_snippet as run_snippet
from bugyard_shared.sandbox.failures import explain
from bugyard_shared.sandbox.memory_disk import modules
from bugyard_shared.sandbox.memory_disk.disk import DISK
from bugyard_shared.sandbox.protocol import ROOT, Emit
from bugyard_shared.sandbox.python_code import Printed

_PRINTED_CHARS = 1000


def settle_in() -> None:
    modules.install()


def ingest_each(payload: dict[str, Any], emit: Emit) -> None:
    """For each tree, emit the `table` that the package makes of its logs, or else an `error`."""
    lasting = {*sys.modules, *sys.stdlib_module_names}
    code: dict[str, bytes] = {}
    for at, tree in enumerate(payload["trees"]):
        if at == 1:
            code = _compiled(tree["files"])
        # Each log gets new modules and a new disk, so a package may keep state in its globals.
        for name in [name for name in sys.modules if name.partition(".")[0] not in lasting]:
            del sys.modules[name]
        sys.stdout = sys.stderr = printed = Printed(_PRINTED_CHARS)
        try:
            result: dict[str, Any] = {"table": _ingest(tree | {"code": code}, payload)}
        except MemoryError:
            raise
        except BaseException as error:  # noqa: BLE001 - one log's exception does not stop the others
            result = {"error": explain(error), "is_syntax": isinstance(error, SyntaxError)}
        emit(result | {"printed": printed.getvalue()})


def _compiled(files: Mapping[str, str]) -> dict[str, bytes]:
    """The modules that the first log needed. All trees have the same ones."""
    code = {}
    for path, text in files.items():
        if path.endswith(".py") and path[len(ROOT) + 1 : -3].replace("/", ".") in sys.modules:
            with suppress(SyntaxError, ValueError, RecursionError):
                code[path] = marshal.dumps(compile(text.encode(), path, "exec", dont_inherit=True))
    return code


def _ingest(tree: dict[str, Any], payload: dict[str, Any]) -> Table:
    DISK.clear()
    modules.mount(tree)
    rows = importlib.import_module(payload["package"]).ingest(LOGS)
    try:
        if isinstance(rows, Mapping):
            return table_of(rows, payload["counters"])
    except (AttributeError, ArithmeticError, TypeError, ValueError):
        pass
    raise TypeError("ingest() must return a dict of {counter: number} by (day, account).")

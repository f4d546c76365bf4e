"""Copying parser code out of this package's modules, with all that it needs to stand alone."""

import ast
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

_PACKAGE = __name__.partition(".")[0]


@dataclass(frozen=True)
class _Module:
    definitions: dict[str, tuple[str, tuple[str, ...]]]
    """Each top-level name's text, and the names in that text."""
    imports: dict[str, str]
    """The module that each imported name is from; empty for a plain import."""


@cache
def _read(name: str) -> _Module:
    source = inspect.getsource(sys.modules[name])
    module, lines = _Module({}, {}), source.split("\n")
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = getattr(node, "module", "")
            module.imports.update((alias.name, origin) for alias in node.names)
        elif (defined := _defined_by(node)) and not defined.startswith("_"):
            used = tuple(it.id for it in ast.walk(node) if isinstance(it, ast.Name))
            module.definitions[defined] = "\n".join(lines[node.lineno - 1 : node.end_lineno]), used
    return module


def _defined_by(node: ast.stmt) -> str | None:
    match node:
        case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
            return name
    return None


class Script:
    """A Python file in the making."""

    def __init__(self) -> None:
        self._imports: dict[str, set[str]] = {}
        self._blocks: dict[str, str] = {}

    def use(self, function: Callable[..., Any]) -> str:
        """Copy a function in, unless it is a builtin, and give the name to call it by."""
        if function.__module__ != "builtins":
            self._copy(function.__module__, function.__name__)
        return function.__name__

    def add(self, name: str, text: str) -> None:
        if self._blocks.setdefault(name, text) != text:
            raise ValueError(f"Two pieces of parser code are both named {name}.")

    def require(self, name: str, origin: str = "") -> None:
        self._imports.setdefault(origin, set()).add(name)

    def _copy(self, module_name: str, name: str) -> None:
        module = _read(module_name)
        if name in module.definitions:
            text, used = module.definitions[name]
            for other in used:
                if other != name:
                    self._copy(module_name, other)
            self.add(name, text)
        elif module.imports.get(name, "").startswith(_PACKAGE):
            self._copy(module.imports[name], name)
        elif name in module.imports:
            self.require(name, module.imports[name])

    def text(self) -> str:
        imports = [
            f"from {origin} import {', '.join(sorted(names))}"
            if origin
            else "\n".join(f"import {name}" for name in sorted(names))
            for origin, names in sorted(self._imports.items())
        ]
        constants = [text for name, text in self._blocks.items() if name.isupper()]
        functions = [text for name, text in self._blocks.items() if not name.isupper()]
        head = "\n\n".join(filter(None, ["\n".join(imports), "\n".join(constants)]))
        return "\n\n\n".join([head, *functions]).lstrip()

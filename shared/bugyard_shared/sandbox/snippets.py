"""Running a model's own snippet, and passing on what it prints."""

import ast
from types import FunctionType
from typing import Any

from bugyard_shared.sandbox.protocol import Emit
from bugyard_shared.sandbox.python_code import Printed


class Relay(Printed):
    """Emits what is printed as it comes, so that a probe that hangs still shows its start."""

    def __init__(self, emit: Emit, limit: int) -> None:
        super().__init__(0)
        self._emit, self._left = emit, limit

    def write(self, text: str) -> int:
        if self._left > 0 and text:
            cut = len(text) >= self._left
            self._emit(text[: self._left] + "\n[output cut]\n" * cut)
            self._left -= len(text)
        return len(text)


def run_like_a_prompt(tree: ast.Module, namespace: dict[str, Any], filename: str) -> None:
    """Print the value of each top-level expression, as the interactive prompt does."""
    own = [value for value in namespace.values() if isinstance(value, FunctionType)]
    for node in tree.body:
        if isinstance(node, ast.Expr):
            code = compile(ast.Expression(node.value), filename, "eval")
            # None is worth showing when it is what the program returned.
            callee = namespace.get(getattr(getattr(node.value, "func", None), "id", ""))
            if (value := eval(code, namespace)) is not None or callee in own:
                print(repr(value))
        else:
            exec(compile(ast.Module([node], []), filename, "exec"), namespace)

"""Running a model's code in its workspace, by itself or under pdb with a list of commands."""

import ast
import linecache
import pdb
import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import IO, Any, cast

from bugyard_shared.sandbox.failures import SNIPPET, explain, is_ours, message_of
from bugyard_shared.sandbox.memory_disk import modules
from bugyard_shared.sandbox.protocol import Emit
from bugyard_shared.sandbox.snippets import Relay, run_like_a_prompt

PRINTED_CHARS = 5000


class _Script:
    """Stands in for the keyboard, and echoes what it types."""

    def __init__(self, commands: Sequence[str], screen: IO[str]) -> None:
        self.pending, self._screen = list(commands), screen

    def readline(self) -> str:
        line = self.pending.pop(0) + "\n" if self.pending else ""
        self._screen.write(line or "[no more commands]\n")
        return line


class Debugger(pdb.Pdb):
    """It stops only in the workspace's code. When the commands run out, the code runs on."""

    def __init__(self, commands: Sequence[str], screen: IO[str]) -> None:
        self._script = _Script(commands, screen)
        keyboard = cast(IO[str], self._script)
        super().__init__(stdin=keyboard, stdout=screen, nosigint=True, readrc=False)

    def call(self, function: Callable[..., Any], /, *given: Any, **options: Any) -> Any:
        """Stop at the function's first line, and again where it raises an error."""
        try:
            return self.runcall(function, *given, **options)
        except BaseException as error:
            if self._script.pending:
                self.message(f"Uncaught {message_of(error)}\nPost mortem:")
                self.reset()
                self.interaction(None, error.__traceback__)
            raise

    def stop_here(self, frame: FrameType) -> bool:
        return is_ours(frame.f_code.co_filename) and super().stop_here(frame)

    def get_stack(self, f: Any, t: Any) -> tuple[list[tuple[FrameType, int]], int]:
        stack, at = super().get_stack(f, t)
        ours = [entry for entry in stack if is_ours(entry[0].f_code.co_filename)]
        return (ours, len(ours) - 1) if ours else (stack, at)

    def do_EOF(self, arg: str) -> bool:
        self._script.pending.clear()
        self.clear_all_breaks()
        self.set_continue()
        return True

    do_q = do_quit = do_exit = do_EOF


def run_snippet(payload: dict[str, Any], emit: Emit) -> None:
    """A job: mount `tree`, run `code`, under pdb if it has `commands`, and emit the output."""
    modules.mount(payload["tree"])
    sys.stdout = sys.stderr = screen = Relay(emit, PRINTED_CHARS)
    code, namespace = payload["code"], vars(sys.modules["__main__"])
    namespace.clear()
    namespace["__name__"] = "__main__"
    linecache.cache[SNIPPET] = (len(code), None, code.splitlines(keepends=True), SNIPPET)
    try:
        tree = ast.parse(code, SNIPPET)
        if payload["commands"] is None:
            run_like_a_prompt(tree, namespace, SNIPPET)
        else:
            debugger = Debugger(payload["commands"], screen)
            debugger.call(exec, compile(tree, SNIPPET, "exec", dont_inherit=True), namespace)
    except BaseException as error:  # noqa: BLE001 - a snippet may raise anything
        emit(f"\n{explain(error)}")

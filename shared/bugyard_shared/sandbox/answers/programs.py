"""The program that an answer stands for: completed from the shown one, without its own tests."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bugyard_shared.sandbox.answers.asides import Shown, statements_of
from bugyard_shared.sandbox.answers.choosing import Reply
from bugyard_shared.sandbox.answers.definitions import (
    IMPORTS,
    Statement,
    all_bound,
    all_used,
    lines_of,
    reached,
)
from bugyard_shared.sandbox.answers.own_tests import may_have_tests, own_tests
from bugyard_shared.sandbox.protocol import Emit
from bugyard_shared.sandbox.python_code import Found, compiled, parse


@dataclass(frozen=True)
class Program:
    answer: str
    """As it was found in the reply."""
    source: str
    """The answer, completed from the shown code."""
    body: list[Statement]
    kept: list[Statement]
    """The body without the answer's own tests."""
    borrowed: set[str]
    """The names that the shown code supplied."""


def emit_program(
    payload: dict[str, Any],
    emit: Emit,
    filename: str,
    describe: Callable[[Program], dict[str, Any]] = lambda _: {},
) -> None:
    """The job behind `reading.read_python`. `describe` adds a service's own keys to the record."""
    name, shown = payload["name"], Shown(payload["shown"])
    found = Reply(payload["texts"], name, shown, payload["revised"]).answer()
    if found is None or found.tree is None:
        emit({"source": found.source, "error": found.error} if found else {})
        return
    program = _program(found, name, shown)
    emit({"source": program.source} | describe(program))
    emit(compiled(ast.Module([each.node for each in program.kept], []), filename))


def _program(answer: Found, name: str, shown: Shown) -> Program:
    source, body = answer.source, statements_of(answer)
    before, after, borrowed = _borrow(source, body, name, shown)
    if borrowed and (completed := parse("\n".join([*before, source, *after]))).tree:
        source, body = completed.source, statements_of(completed)
    body.sort(key=lambda statement: getattr(statement.node, "module", "") != "__future__")
    tests = own_tests(body, name) if may_have_tests(source, name) else ()
    return Program(answer.source, source, body, [s for s in body if s.node not in tests], borrowed)


def _borrow(
    source: str, body: list[Statement], name: str, shown: Shown
) -> tuple[list[str], list[str], set[str]]:
    """The shown statements that the answer needs, to go before and after it, and their names."""
    own = all_bound(body)
    if name in own and not any(other in source for other in shown.names - own):
        return [], [], set()
    missing = {name, *all_used(body)} - own
    if missing.isdisjoint([name, *shown.names]):
        return [], [], set()
    spare = [statement for statement in shown.body if statement.binds - own]
    needed = reached(spare, missing) - own
    lines, before, after = shown.source.split("\n"), list[str](), list[str]()
    taken = [statement for statement in spare if statement.binds & needed]
    late = own - all_bound(statement for statement in taken if isinstance(statement.node, IMPORTS))
    for statement in taken:
        is_late = not statement.uses.isdisjoint(late)
        (after if is_late else before).extend(lines[at] for at in lines_of(statement.node))
        late |= statement.binds if is_late else set()
    return before, after, all_bound(taken)

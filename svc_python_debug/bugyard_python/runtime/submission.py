"""From a reply to the program that is graded. It parses hostile text, so it runs in a child."""

import ast
import builtins
import re
from collections.abc import Sequence
from dataclasses import dataclass

from bugyard_python.runtime.definitions import (
    DEFINITIONS,
    FUNCTIONS,
    IMPORTS,
    Statement,
    all_bound,
    all_used,
    free_names,
    reached,
    statements,
)
from bugyard_python.runtime.own_tests import own_tests, registered
from bugyard_python.runtime.quality import find_flaws
from bugyard_shared.sandbox.python_code import Found, find_code, parse

_DEFINED = re.compile(r"^(?:def|class) (\w+)", re.M)
_OTHER_NAMES = re.compile(r"^(?:import |from \S+ import )(\([^)]*|.*)|^([\w, ]+)[:=]", re.M)
_EXCERPT = re.compile(r"\A\s*+def [^\n]*+\Z|^[-+](?:    |\t|def )", re.M)
"""A signature alone, or a line of a diff."""
_SUPPLIERS = (*DEFINITIONS, *IMPORTS, ast.Assign, ast.AnnAssign)
_BUILTINS = frozenset(dir(builtins))


@dataclass(frozen=True)
class Submission:
    source: str
    """The answer, completed from the shown code."""
    tree: ast.Module
    flaws: dict[str, str]


def find_answer(candidates: Sequence[str], name: str, shown: str) -> Found | None:
    """The last block that defines the entry, with what it needs from the other blocks."""
    if len(candidates) <= 2:
        return _entry_and_helpers(candidates, name, shown)
    blocks = [text for text in candidates[:-1] if not _EXCERPT.search(text) or parse(text).tree]
    has_excerpt = len(blocks) < len(candidates) - 1
    found = _entry_and_helpers([*blocks, ""], name, shown) if has_excerpt else None
    found = found or _entry_and_helpers(candidates, name, shown)
    return found and _with_new_names(found, blocks, shown)


def _with_new_names(answer: Found, blocks: Sequence[str], shown: str) -> Found:
    """Add the last definition of each name that neither the answer nor the shown code has."""
    body = _statements_of(answer)
    own = all_bound(body)
    known = own | _BUILTINS
    if not (missing := {name for each in body for name in free_names(each)} - known):
        return answer
    known |= all_bound(_statements_of(parse(shown)))
    offered = [each for text in reversed(blocks) for each in _statements_of(parse(text))]
    latest = {
        name: each for each in offered if isinstance(each.node, _SUPPLIERS) for name in each.binds
    }
    taken = set[ast.stmt]()
    while wanted := (missing - known) & latest.keys():
        known |= wanted
        taken.update(latest[name].node for name in wanted)
        missing = {used for name in wanted for used in free_names(latest[name])}
    before, after = list[Found](), list[Found]()
    for each in offered:
        if each.node in taken:
            is_late = not isinstance(each.node, FUNCTIONS) and free_names(each) & own
            (after if is_late else before).append(parse(ast.unparse(each.node)))
    return _joined([*before, answer, *after]) or answer


def _statements_of(found: Found) -> list[Statement]:
    return statements(found.tree) if found.tree else []


def _entry_and_helpers(candidates: Sequence[str], name: str, shown: str) -> Found | None:
    entry = find_code(candidates, name)
    if entry and (entry.tree is None or len(candidates) <= 2):  # One block, and the whole reply.
        return entry
    if entry and _quotes(entry, shown):
        last_block = next(text for text in candidates if find_code([text], name))
        helpers = _helpers(candidates[: candidates.index(last_block)], name, shown, set())
        return _joined(helpers) or entry
    if entry and entry.tree:
        return _joined(
            [*_helpers(candidates, name, shown, all_bound(statements(entry.tree))), entry]
        )
    return _joined(_helpers(candidates, name, shown, set()))


def _quotes(found: Found, shown: str) -> bool:
    return found.source.split() == shown.split()


def _helpers(candidates: Sequence[str], name: str, shown: str, taken: set[str]) -> list[Found]:
    """The last version of each shown helper that is not `taken`, from blocks without the entry."""
    blocks = [text for text in candidates if not find_code([text], name)]
    found: list[Found] = []
    for helper in _DEFINED.findall(shown):
        if helper not in taken and (block := find_code(blocks, helper)):
            found.insert(0, block)
            taken = taken | all_bound(_statements_of(block))
    return found


def _joined(blocks: Sequence[Found]) -> Found | None:
    parsed = [block for block in blocks if block.tree]
    if len(parsed) < 2:
        return next(iter(parsed or blocks), None)
    source = "\n\n\n".join(block.source for block in parsed)
    return Found(source, ast.parse(source))


def prepare(answer: Found, name: str, shown: str) -> Submission:
    """Complete the answer from the shown code, judge its quality and leave out its own tests."""
    assert answer.tree is not None
    source, body = answer.source, statements(answer.tree)
    before, after, borrowed = _borrow(body, name, shown)
    if borrowed:
        source = "\n".join([*before, source, *after])
        body = statements(ast.parse(source))
    body.sort(key=lambda statement: getattr(statement.node, "module", "") != "__future__")
    tests = own_tests(body, name)
    program = [statement for statement in body if statement.node not in tests]
    flaws = find_flaws(program, {name, *borrowed, *all_used(body), *registered(body)})
    return Submission(source, ast.Module([s.node for s in program], []), flaws)


def _borrow(body: list[Statement], name: str, shown: str) -> tuple[list[str], list[str], set[str]]:
    """The shown statements that the answer needs, to go before and after it, and their names."""
    own = all_bound(body)
    missing = {name, *all_used(body)} - own
    others = re.findall(r"\w+", " ".join(map("".join, _OTHER_NAMES.findall(shown))))
    if missing.isdisjoint([name, *_DEFINED.findall(shown), *others]):
        return [], [], set()
    spare = [statement for statement in statements(ast.parse(shown)) if statement.binds - own]
    needed = reached(spare, missing) - own
    lines, before, after = shown.split("\n"), list[str](), list[str]()
    taken = [statement for statement in spare if statement.binds & needed]
    late = own - all_bound(statement for statement in taken if isinstance(statement.node, IMPORTS))
    for statement in taken:
        node = statement.node
        start = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
        is_late = not statement.uses.isdisjoint(late)
        (after if is_late else before).extend(lines[start - 1 : node.end_lineno])
        late |= statement.binds if is_late else set()
    return before, after, all_bound(taken)

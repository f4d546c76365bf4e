"""From a reply to the program that is graded. It parses hostile text, so it runs in a child."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass

from bugyard_python.definitions import (
    DEFINITIONS,
    IMPORTS,
    Statement,
    all_bound,
    all_used,
    reached,
    statements,
)
from bugyard_python.quality import find_flaws
from bugyard_shared.sandbox.python_code import Found, find_code, parse

_DEFINED = re.compile(r"^(?:def|class) (\w+)", re.M)
_OTHER_NAMES = re.compile(r"^(?:import |from \S+ import )(\([^)]*|.*)|^([\w, ]+)[:=]", re.M)


@dataclass(frozen=True)
class Submission:
    answer: str
    """What the reply held."""
    source: str
    """The answer, completed from the shown code."""
    tree: ast.Module
    flaws: dict[str, str]


def find_answer(candidates: Sequence[str], name: str, shown: str) -> Found | None:
    """The last block that defines the entry, with the helpers that only other blocks define."""
    entry = _plainly_defined(candidates[0], name) or find_code(candidates, name)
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


def _plainly_defined(text: str, name: str) -> Found | None:
    """The usual case, without the patterns that `find_code` has to compile for each name."""
    if f"def {name}(" in text and (found := parse(text)).tree:
        return found if any(getattr(node, "name", "") == name for node in found.tree.body) else None
    return None


def _quotes(found: Found, shown: str) -> bool:
    return found.source.split() == shown.split()


def _helpers(candidates: Sequence[str], name: str, shown: str, taken: set[str]) -> list[Found]:
    """The last version of each shown helper that is not `taken`, from blocks without the entry."""
    blocks = [text for text in candidates if not find_code([text], name)]
    found: list[Found] = []
    for helper in _DEFINED.findall(shown):
        if helper not in taken and (block := find_code(blocks, helper)):
            found.insert(0, block)
            taken = taken | (all_bound(statements(block.tree)) if block.tree else set())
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
    tests = _own_tests(body, name)
    program = [statement for statement in body if statement.node not in tests]
    flaws = find_flaws(program, {name, *borrowed, *all_used(body)})
    return Submission(answer.source, source, ast.Module([s.node for s in program], []), flaws)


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


def _own_tests(body: list[Statement], name: str) -> set[ast.stmt]:
    """Statements that try the program out: they need the entry, and it does not need them."""
    needed = reached(body, [name])
    functions = all_bound(each for each in body if isinstance(each.node, DEFINITIONS))
    trying, tests = {name, "input"}, set[ast.stmt]()
    for statement in body:
        node = statement.node
        if isinstance(node, ast.If) and "__name__" in statement.uses and not node.orelse:
            tests.add(node)
        elif isinstance(node, DEFINITIONS):
            if node.name not in needed and statement.uses & trying:
                tests.add(node)
                trying.add(node.name)
        elif _tries(statement, trying, functions) and not _feeds(statement, body, needed):
            tests.add(node)
            trying |= statement.binds
    return tests | _imports_only_for(tests, body, name)


def _imports_only_for(tests: set[ast.stmt], body: list[Statement], name: str) -> set[ast.stmt]:
    theirs = all_used(each for each in body if each.node in tests)
    theirs -= {name, *all_used(each for each in body if each.node not in tests)}
    return {each.node for each in body if isinstance(each.node, IMPORTS) and each.binds <= theirs}


def _tries(statement: Statement, trying: set[str], functions: set[str]) -> bool:
    if isinstance(statement.node, ast.Assert) or "print" in statement.uses:
        return not statement.uses.isdisjoint(trying | functions)
    if isinstance(statement.node, ast.Assign) and not statement.binds:
        return False  # It sets an attribute or an item, as in `entry.cache = {}`.
    return not statement.uses.isdisjoint(trying)


def _feeds(statement: Statement, body: list[Statement], needed: set[str]) -> bool:
    """Whether it binds a name that the program reads as a global, as in `f = cache(f)`."""
    for other in body:
        if other is not statement and other.binds & needed:
            parameters = {node.arg for node in other.nodes if type(node) is ast.arg}
            names = (node for node in other.nodes if type(node) is ast.Name)
            local = parameters | {node.id for node in names if type(node.ctx) is ast.Store}
            if statement.binds & ((other.uses | other.binds) - local):
                return True
    return False

"""Which test functions can be cut out of their files, to be hidden."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from bugyard_python.bank.masks import union
from bugyard_python.bank.project import Code, Layout, Unit
from bugyard_shared.text import lines_of


def find_units(code: Code, layout: Layout, functions: Sequence[str | None]) -> list[Unit]:
    """`functions` has each test's, as `path::name`. One that other code names must stay."""
    texts = (t for p, t in code.files.items() if p.endswith(".py") and layout.is_test_side(p))
    named = Counter(re.findall(r"(?<!def )\b\w+(?=\()|(?<=[ .])\w+(?=[,\n])", "\n".join(texts)))
    by_path: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for test, function in enumerate(functions):
        path, _, name = (function or "").partition("::")
        if path in code.files and layout.is_test_side(path) and not named[name.rpartition(".")[2]]:
            by_path[path][name] |= 1 << test
    return [
        unit
        for path, tests in by_path.items()
        for unit in _units_in(ast.parse(code.files[path]), "", path, code.files[path], tests)
    ]


def _units_in(
    holder: ast.Module | ast.ClassDef, prefix: str, path: str, text: str, tests: Mapping[str, int]
) -> Iterator[Unit]:
    lines = lines_of(text)
    offsets = [0, *accumulate(map(len, lines))]
    names = Counter(getattr(node, "name", None) for node in holder.body)
    units, floor = [], getattr(holder, "lineno", 0)
    for node in holder.body:
        if isinstance(node, ast.ClassDef) and names[node.name] == 1:
            yield from _units_in(node, f"{prefix}{node.name}.", path, text, tests)
        elif isinstance(node, ast.FunctionDef) and names[node.name] == 1:
            first = first_line(node) - 1
            if (mask := tests.get(prefix + node.name)) and first >= floor:
                span = offsets[_with_lead(lines, first, floor)], offsets[node.end_lineno or 0]
                units.append(Unit(path=path, span=span, tests=mask))
        floor = node.end_lineno or 0
    if prefix and len(units) == len(holder.body):
        units[0].block = union(unit.tests for unit in units)
        units[0].filler = " " * holder.body[0].col_offset + "pass\n"
    yield from units


def first_line(node: ast.stmt) -> int:
    return min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))])


def _with_lead(lines: list[str], first: int, floor: int) -> int:
    """The first line of a function, with the comments on it and the blank lines before those."""
    while first > floor and lines[first - 1].lstrip().startswith("#"):
        first -= 1
    while first > floor and not lines[first - 1].strip():
        first -= 1
    return first

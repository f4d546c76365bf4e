"""Writing an edit into source that keeps its own layout, quotes and comments."""

import ast
import copy
import re
from contextlib import suppress

from bugyard_python.authoring.injection.sites import Site
from bugyard_shared.sandbox.answers.definitions import FUNCTIONS, walk
from bugyard_shared.text import lines_of

_KEPT_AS_WRITTEN = (
    *(ast.Constant, ast.JoinedStr, ast.Call, ast.Subscript, ast.Attribute, ast.List, ast.Dict),
    *(ast.Set, ast.ListComp, ast.SetComp, ast.DictComp),
)
_POINTLESS = re.compile(
    r"\[0:|:0\]|[-+] 0\b(?!\.)|[*/] 1\b(?!\.)|\b(\w+) (?:[-<>]|[=!<>]=|is) \1\b(?![.(\[])"
)


def with_expression(source: str, site: Site, new: str) -> str | None:
    """The source with another expression at the site, if it can be written in the same style."""
    data, node = source.encode(), site.node
    start, end = site.listing.span(node)
    before, old, after = (part.decode() for part in (data[:start], data[start:end], data[end:]))
    written = {
        ast.dump(part): site.listing.text(part)[1:-1]
        for part in walk(node)
        if isinstance(part, _KEPT_AS_WRITTEN) and not _in_a_string(part, node)
    }
    # What has a layout that we would not write again is left alone.
    own = {dump: text for dump, text in written.items() if dump != ast.dump(node)}
    if not isinstance(node, ast.Constant) and old not in _spellings(node, own):
        return None
    if isinstance(node, ast.Constant) and old != repr(node.value):
        return None
    if (meant := _tree(f"{before}({new}){after}")) is None:
        return None
    *_, bare = spellings = _spellings(ast.parse(f"({new})", mode="eval").body, written)
    is_bracketed = re.search(r"(?<![\w)\]])\($", before[-2:]) and after.startswith(")")
    options = [before[:-1] + bare + after[1:]] * bool(is_bracketed)
    texts = [spellings[0] if old.startswith("(") else bare, f"({bare})"]
    options += [before + text + after for text in texts]
    return next((text for text in options if _tree(text) == meant), None)


def _in_a_string(part: ast.AST, node: ast.AST) -> bool:
    strings = (each for each in walk(node) if isinstance(each, ast.JoinedStr))
    return any(part in walk(string)[1:] for string in strings)


def _spellings(node: ast.AST, written: dict[str, str]) -> list[str]:
    """The expression with its parts as they were written. The last has no brackets of its own."""

    class AsWritten(ast.NodeTransformer):
        def visit(self, part: ast.AST) -> ast.AST:
            text = written.get(ast.dump(part))
            return self.generic_visit(part) if text is None else ast.Name(text)

    text = ast.unparse(AsWritten().visit(copy.deepcopy(node)))
    if isinstance(node, ast.Call):
        text = re.sub(r"^([\w.]+)\(\((.* for .*)\)\)$", r"\1(\2)", text)
    return [text, text[1:-1]] if isinstance(node, ast.Tuple) else [text]


def _tree(source: str) -> str | None:
    with suppress(SyntaxError):
        return ast.dump(ast.parse(source))
    return None


def without_statement(source: str, site: Site) -> str | None:
    """The source without the statement's lines, and without a gap where they were."""
    lines, node = lines_of(source), site.node
    first, last = node.lineno - 1, node.end_lineno or 0
    if not _stands_alone(lines, site):
        return None
    above, below = lines[first - 1].strip(), "".join(lines[last : last + 1]).strip()
    if not above and not (below and site.following):
        first -= 1
    elif not below and site.following and above.endswith((":", '"""')):
        last += 1
    text = "".join([*lines[:first], *lines[last:]])
    return text if _tree(text) else None


def with_statement_later(source: str, site: Site, past: ast.stmt) -> str | None:
    """The source with the statement moved below a later one of its block."""
    lines, node = lines_of(source), site.node
    first, last, place = node.lineno - 1, node.end_lineno or 0, past.end_lineno or 0
    passed = lines[last:place]
    if not (_stands_alone(lines, site) and passed and passed[0].strip()):
        return None
    return "".join([*lines[:first], *passed, *lines[first:last], *lines[place:]])


def _stands_alone(lines: list[str], site: Site) -> bool:
    """Whether its lines hold nothing else, and no comment speaks of it."""
    node = site.node
    own = lines[node.lineno - 1 : node.end_lineno]
    is_commented = lines[node.lineno - 2].lstrip().startswith("#") or "#" in "".join(own)
    head, tail = own[0].encode()[: node.col_offset], own[-1].encode()[node.end_col_offset :]
    return not (is_commented or head.strip() or tail.strip() or own[0].lstrip().startswith("elif"))


def leaves_a_tell(old: str, new: str, file: str) -> bool:
    """Whether the edit shows: by idle code, or a name that has lost its last use or its value.

    `file` is the whole file, with the new text in it.
    """
    if len(_POINTLESS.findall(new)) > len(_POINTLESS.findall(old)):
        return True
    (old_read, old_set), (new_read, new_set) = _names(old), _names(new)
    if (new_set - new_read) - (old_set - old_read) or (old_set - new_set) & new_read:
        return True
    gone = set(re.findall(r"\w+", old)) - set(re.findall(r"\w+", new))
    gone |= {name for _, name in old_read - new_read} | _attributes(old) - _attributes(new)
    return any(len(re.findall(rf"\b{name}\b", file)) == 1 for name in gone if name.isidentifier())


def _names(source: str) -> tuple[set[tuple[int, str]], set[tuple[int, str]]]:
    """The names that are read, and those that are given a value, each with its function."""
    read, assigned = set(), set()
    functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, FUNCTIONS))
    for position, function in enumerate(functions):
        for node in walk(function):
            match node:
                case ast.Name(name, ast.Store()) | ast.arg(name) if name not in ("self", "cls"):
                    assigned.add((position, name))
                case ast.Name(name):
                    read.add((position, name))
    return read, assigned


def _attributes(source: str) -> set[str]:
    return {node.attr for node in walk(ast.parse(source)) if isinstance(node, ast.Attribute)}

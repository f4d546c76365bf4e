"""The places in a listing where an edit can go, with what an edit needs to know about each."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from bugyard_shared.sandbox.answers.definitions import walk

_NOT_BEHAVIOUR = ("annotation", "returns", "decorator_list", "format_spec", "exc", "msg")
_SIZED_CALLS = {"len", "sorted", "enumerate", "zip", "sum", "reversed", "list", "set", "tuple"}


class Listing:
    """Source. To edit its statements, every simple one must have a line of its own."""

    def __init__(self, source: str) -> None:
        self.tree = ast.parse(source)
        self._bytes = source.encode()
        self._line_starts = [0, *accumulate(map(len, self._bytes.splitlines(keepends=True)))]

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        """In bytes."""
        assert node.end_lineno is not None and node.end_col_offset is not None
        start = self._line_starts[node.lineno - 1] + node.col_offset
        return start, self._line_starts[node.end_lineno - 1] + node.end_col_offset

    def text(self, node: ast.expr | ast.stmt) -> str:
        """An expression in brackets, or a statement without its indent."""
        start, end = self.span(node)
        text = self._bytes[start:end].decode()
        if isinstance(node, ast.stmt):
            return text.replace("\n" + " " * node.col_offset, "\n")
        return text if isinstance(node, ast.Starred | ast.Slice) else f"({text})"

    def replace(self, first: ast.expr | ast.stmt, last: ast.expr | ast.stmt, new: str) -> str:
        """The source with `new` in place of everything from `first` to `last`."""
        if isinstance(first, ast.stmt):
            new = new.replace("\n", "\n" + " " * first.col_offset)
        else:
            new = f"({new})"
        before, after = self._bytes[: self.span(first)[0]], self._bytes[self.span(last)[1] :]
        return before.decode() + new + after.decode()

    def sites(self) -> Iterator["Site"]:
        """Every statement and expression inside a function, outer ones first."""
        return self._sites_below(self.tree, None, None)

    def _sites_below(
        self, node: ast.AST, parent: "Site | None", function: ast.FunctionDef | None
    ) -> Iterator["Site"]:
        function = node if isinstance(node, ast.FunctionDef) else function
        for field, value in ast.iter_fields(node):
            children = value if isinstance(value, list) else [value]
            for position, child in enumerate(children):
                if field in _NOT_BEHAVIOUR or not isinstance(child, ast.AST):
                    continue
                site = parent
                if function and isinstance(child, ast.expr | ast.stmt):
                    site = Site(self, child, field, children[position + 1 :], parent, function)
                    yield site
                # Positions inside an f-string depend on the Python version.
                if not isinstance(child, ast.JoinedStr):
                    yield from self._sites_below(child, site, function)

    @cached_property
    def stored_attributes(self) -> list[str]:
        attributes = (node for node in walk(self.tree) if isinstance(node, ast.Attribute))
        return sorted({node.attr for node in attributes if isinstance(node.ctx, ast.Store)})

    @cached_property
    def collections(self) -> set[str]:
        """Names that are used as a collection or object would be, and not as a number."""
        found: list[ast.AST] = []
        for node in walk(self.tree):
            match node:
                case ast.Subscript(value) | ast.Attribute(value):
                    found.append(value)
                case ast.For(iter=value) | ast.comprehension(iter=value):
                    found.append(value)
                case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[value]):
                    found.append(value)
                case ast.Call(ast.Name(name), [value, *_]) if name in _SIZED_CALLS:
                    found.append(value)
        return {node.id for node in found if isinstance(node, ast.Name)}

    @cached_property
    def recursive_calls(self) -> set[ast.AST]:
        """Calls that can lead back to the function that makes them."""
        functions = [node for node in walk(self.tree) if isinstance(node, ast.FunctionDef)]
        calls = {
            function.name: [(node, name) for node in walk(function) if (name := _callee(node))]
            for function in functions
        }
        leads_to = {caller: {name for _, name in made} for caller, made in calls.items()}
        for _ in functions:
            for names in leads_to.values():
                names.update(*(leads_to.get(name, ()) for name in list(names)))
        return {
            call
            for caller, made in calls.items()
            for call, name in made
            if caller in leads_to.get(name, ())
        }


def _callee(node: ast.AST) -> str | None:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("self"), name)):
            return name
    return None


@dataclass(frozen=True)
class Site:
    listing: Listing
    node: ast.expr | ast.stmt
    field: str
    """The name under which the node hangs from the one above."""
    following: list[ast.stmt]
    """For a statement, the rest of its block."""
    parent: "Site | None"
    function: ast.FunctionDef

    def text(self, node: ast.expr | ast.stmt | None = None) -> str:
        return self.listing.text(node or self.node)

    def block(self, body: list[ast.stmt], indent: str = "") -> str:
        return indent + "\n".join(map(self.text, body)).replace("\n", "\n" + indent)

    def lineage(self) -> Iterator["Site"]:
        """This site and those around it, from the inside out."""
        yield self
        if self.parent:
            yield from self.parent.lineage()

    def variables(self) -> list[str]:
        """The parameters, and the variables that the function has assigned above this line."""
        names = {node.arg for node in self.function.args.args}
        for node in walk(self.function):
            match node:
                case ast.Name(name, ast.Store()) if node.lineno < self.node.lineno:
                    names.add(name)
        return sorted(names - {"self", "_"})

    def concerns_recursion(self) -> bool:
        """Whether this is in a statement that recurses, or in a recursive function's base case."""
        calls = self.listing.recursive_calls
        if not calls or calls.isdisjoint(walk(self.function)):
            return False
        around = [site.node for site in self.lineage() if isinstance(site.node, ast.stmt)]
        if not hasattr(around[0], "body") and not calls.isdisjoint(walk(around[0])):
            return True
        return any(
            isinstance(node, ast.If)
            and node in self.function.body
            and isinstance(node.body[0], ast.Return)
            for node in around
        )

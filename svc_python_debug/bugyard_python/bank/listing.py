"""The one layout in which code is shown, so that an edit leaves no trace in the formatting."""

import ast
import re

from bugyard_shared.sandbox.answers.definitions import (
    DEFINITIONS,
    IMPORTS,
    bound_by,
    reached,
    statements,
)


def normalise(source: str) -> str:
    """`source` without comments, laid out the same way on every Python version."""
    return lay_out(ast.parse(source).body)


def excerpt(source: str, entry: str) -> str:
    """The normalised part of a module that `entry` reaches."""
    body = statements(ast.parse(source))
    names = reached(body, [entry])
    kept = [statement.node for statement in body if statement.binds & names]
    for node in kept:
        if isinstance(node, IMPORTS):
            node.names = [alias for alias in node.names if bound_by(alias) in names]
    return lay_out(kept)


def excerpt_as(source: str, entry: str, name: str) -> str:
    """The excerpt of `entry`, with that function under another name."""
    return re.sub(rf"\b{entry}\b", name, excerpt(source, entry))


def lay_out(body: list[ast.stmt]) -> str:
    """Top-level statements as text. This uses the nodes up."""
    text = ""
    for previous, node in zip([None, *body], body, strict=False):
        if isinstance(node, DEFINITIONS) or isinstance(previous, DEFINITIONS):
            text += "\n\n"
        elif isinstance(previous, IMPORTS) and not isinstance(node, IMPORTS):
            text += "\n"
        text += ast.unparse(_Spelling().visit(node)).strip("\n") + "\n"
    return text.lstrip("\n")


class _Spelling(ast.NodeTransformer):
    """Replaces what `ast.unparse` would write badly with a name that spells it out."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """It puts a generator that is the only argument in a second pair of brackets."""
        self.generic_visit(node)
        match node:
            case ast.Call(function, [ast.GeneratorExp() as generator], []):
                start = ast.unparse(ast.Call(function, [], [])).removesuffix("()")
                return ast.Name(start + ast.unparse(generator))
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """It quotes f-strings differently from Python 3.12 on."""
        inside = self._inside(node)
        quotes = [quote for quote in ("'", '"', "'''", '"""') if quote not in inside]
        quotes = [quote for quote in quotes if not inside.endswith(quote[0])]
        return ast.Name(f"f{quotes[0]}{inside}{quotes[0]}") if quotes else node

    def _inside(self, node: ast.expr) -> str:
        if isinstance(node, ast.JoinedStr):
            return "".join(map(self._inside, node.values))
        if isinstance(node, ast.Constant):
            escaped = "".join(repr(character)[1:-1] for character in str(node.value))
            return re.sub(r"[{}]", r"\g<0>\g<0>", escaped)
        assert isinstance(node, ast.FormattedValue)
        value = ast.unparse(self.visit(node.value))
        value = f"({value})" if value.startswith(("{", "lambda")) else value
        conversion = f"!{chr(node.conversion)}" if node.conversion >= 0 else ""
        layout = f":{self._inside(node.format_spec)}" if node.format_spec else ""
        return f"{{{value}{conversion}{layout}}}"


def without_names(source: str) -> str:
    """`source` with the names that it binds numbered, which makes renamed copies equal."""
    own = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            own.add(node.id)
        elif isinstance(node, (ast.arg, *DEFINITIONS)):
            own.add(node.arg if isinstance(node, ast.arg) else node.name)
    numbers: dict[str, str] = {}

    def number(word: re.Match[str]) -> str:
        return numbers.setdefault(word[0], f"v{len(numbers)}") if word[0] in own else word[0]

    return re.sub(r"\w+", number, source)

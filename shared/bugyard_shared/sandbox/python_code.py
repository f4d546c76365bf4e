"""For runtimes that run submitted Python: finding it in a reply, loading it, and its errors.

Parsing hostile text can stall or crash an interpreter, so this runs only inside a child.
"""

import ast
import builtins
import io
import linecache
import marshal
import re
import sys
import textwrap
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from types import CodeType, ModuleType
from typing import Any

from bugyard_shared.text import clip

RECURSION_LIMIT = 12_000
_CODE_STARTS = re.compile(
    r"(?:def|class|async def|import|from|for|if|while|with) \S|try:|@\w"
    r"|[A-Za-z_][\w., ]*(?:[=:] *\S|[(\[])"
)
_HAS_FUNCTION = re.compile(r"\b(?:def|lambda)\b")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MAX_CHUNKS = 40


@dataclass(frozen=True)
class Found:
    """The answer in a reply. It has a `tree`, or else an `error` that says why it is not Python."""

    source: str
    tree: ast.Module | None = None
    error: str = ""


def find_code(candidates: Sequence[str], name: str) -> Found | None:
    """The first of `extraction.candidates` that defines `name`, whether it parses or not.

    One that only imports or assigns the name, as a usage example may, counts if no other does.
    """
    word = re.escape(name)
    mention = re.compile(rf"\b(?:def|class|as|import) +{word}\b|^[ \t]*+{word} *[=:]", re.M)
    definition = re.compile(rf"^[ \t]*+(?:def +{word}\b|{word} *= *lambda\b)", re.M)
    fallback = None
    for text in filter(mention.search, candidates):
        found = parse(text)
        if found.tree is None or any(map(_is_prose, found.tree.body)):
            found = _without_prose(text, name) or found
        if found.tree is None:
            if definition.search(text):
                return found
        elif binding := _binding(found.tree.body, name):
            is_alias = isinstance(binding, ast.Name) and _HAS_FUNCTION.search(text)
            if is_alias or isinstance(binding, _DEFINITIONS):
                return found
            fallback = fallback or found
    return fallback


def parse(text: str) -> Found:
    """Parse `text`, dedented if it starts with an indent."""
    source = textwrap.dedent(text) if text[:1] in (" ", "\t") else text
    try:
        return Found(source, ast.parse(source))
    except SyntaxError as error:
        where = f" on line {error.lineno}: {clip((error.text or '').strip(), 120)}"
        return Found(
            source, error=f"{type(error).__name__}: {error.msg}{where * bool(error.lineno)}"
        )
    except (ValueError, RecursionError, MemoryError):
        return Found(source, error="SyntaxError: the code is nested too deeply or is not text")


def _binding(body: Sequence[ast.AST], name: str) -> ast.AST | None:
    """The last node that binds `name` at module level."""
    for node in reversed(body):
        if isinstance(node, _DEFINITIONS):
            bound = node.name
        elif isinstance(node, ast.alias):
            bound = node.asname or node.name
        elif isinstance(node, ast.Name):
            bound = node.id if isinstance(node.ctx, ast.Store) else ""
        elif isinstance(node, ast.expr) and not isinstance(node, ast.Tuple):
            continue
        elif inner := _binding(list(ast.iter_child_nodes(node)), name):
            return inner
        else:
            continue
        if bound == name:
            return node
    return None


def _is_prose(statement: ast.stmt) -> bool:
    """Some prose parses: "Thanks" as a name, and "Note: done" as an annotation."""
    if isinstance(statement, ast.AnnAssign):
        return statement.value is None
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Name)


def _without_prose(text: str, name: str) -> Found | None:
    """Unfenced code with sentences around it: keep the top-level chunks that are code."""
    chunks = re.split(r"\n(?=[^\s)\]}#])(?!(?:else|elif|except|finally)\b)", text)
    kept: list[str] = []
    position = 0
    while position < len(chunks):
        size = _code_length(chunks[position : position + _MAX_CHUNKS])
        if not size and re.match(r"(?:def|class) \w+ *[(:]", chunks[position]):
            return None  # Broken code is a syntax error, not prose to skip.
        kept += chunks[position : position + size]
        position += size or 1
    found = parse("\n".join(kept))
    return found if found.tree and _binding(found.tree.body, name) else None


def _code_length(chunks: list[str]) -> int:
    """How many chunks make up the statement that starts the list; 0 if it starts with prose."""
    if not _CODE_STARTS.match(chunks[0]):
        return 0
    for size in range(1, len(chunks) + 1):
        if tree := parse("\n".join(chunks[:size])).tree:
            return 0 if _is_prose(tree.body[0]) else size
    return 0


def compiled(tree: ast.Module, filename: str) -> dict[str, str]:
    """A record with the tree's `code`, for `load_compiled`, or the compiler's `error`."""
    try:
        return {"code": marshal.dumps(_compile(tree, filename)).hex()}
    except (SyntaxError, ValueError, RecursionError) as error:
        return {"error": error_line(error)}


def load_compiled(code: str, source: str, filename: str) -> dict[str, Any]:
    return load(marshal.loads(bytes.fromhex(code)), source, filename)


def _compile(program: ast.Module | str, filename: str) -> CodeType:
    return compile(program, filename, "exec", dont_inherit=True)


class Printed(io.StringIO):
    """Stands in for stdout and stderr, and keeps the start of what is printed."""

    def __init__(self, limit: int = 4000) -> None:
        super().__init__()
        self._room = limit

    def write(self, text: str) -> int:
        if self._room > 0:
            self._room -= super().write(text[: self._room])
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Real streams have this, and programs call it to choose an encoding."""


def load(code: CodeType | str, source: str, filename: str) -> dict[str, Any]:
    """Run code as a module that is not `__main__`, and give its namespace. May raise anything."""
    module = ModuleType(filename.removesuffix(".py"))
    module.__file__ = filename
    sys.modules[module.__name__] = module
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    if not isinstance(sys.stdout, Printed):
        sys.stdout = sys.stderr = Printed(0)
    sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(RECURSION_LIMIT)
    exec(_compile(code, filename) if isinstance(code, str) else code, vars(module))
    return vars(module)


def error_line(error: BaseException) -> str:
    """An exception's type and message, on one short line."""
    try:
        message = str(error)
    except BaseException:  # noqa: BLE001 - a submission's own __str__ may do anything
        message = ""
    message = re.sub(r" \(/[^)]*\)| at 0x[0-9a-f]+", "", message[:1000]).replace("\n", " ")
    return clip(f"{type(error).__name__}: {message}".removesuffix(": "), 300)


def error_traceback(error: BaseException, *filenames: str) -> str:
    """A traceback of the last frames in the given files, so it shows no path of the server."""
    frames = [
        (frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in filenames
    ]
    lines = ["Traceback (most recent call last):"]
    for filename, line, function in frames[-6:]:
        lines.append(f'  File "{filename}", line {line}, in {function}')
        lines.append("    " + clip(linecache.getline(filename, line).strip(), 160))
    return "\n".join([*lines, error_line(error)])

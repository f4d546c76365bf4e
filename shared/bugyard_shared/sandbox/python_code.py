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
from collections.abc import Callable, Sequence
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
_DEFINES = re.compile(r"(?:def|class) \w+ *[(:]")
# Lines of a diff stay with the lines above them, so that a hunk's context is not taken for code.
_CHUNK_END = re.compile(
    r"\n(?=[^\s)\]}#])(?!(?:else|elif|except|finally)\b|(?<!\n\n)[-+](?:  |\t))"
)
_SKETCH = re.compile(
    r"\A[^\n]{0,400}\)(?: ?->[^\n:]{0,99}+)?:?(?:\s++#.*+)*+\s*+\Z"
    r"|^[-+](?:  |\t)|\(\.\.\.\)|^[ \t]*+(?:\.\.\.|…)",
    re.M,
)
"""A signature alone, a diff, or code with a part left out."""
_UNFINISHED = re.compile(r"never closed|unterminated triple|unexpected EOF")
_MAX_CHUNKS, _RETRIED_CHARS, _CHARS_PER_TRY = 200, 200_000, 50


@dataclass(frozen=True)
class Found:
    """The answer in a reply. It has a `tree`, or else an `error` that says why it is not Python."""

    source: str
    tree: ast.Module | None = None
    error: str = ""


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


def joined(found: Sequence[Found]) -> Found:
    """Pieces of code as one module."""
    kept = [piece for piece in found if piece.source]
    return kept[0] if len(kept) == 1 else parse("\n\n\n".join(piece.source for piece in kept))


def pieces(text: str) -> list[Found]:
    """The runs of code between a text's sentences. With a broken definition, it is one piece."""
    whole = parse(text)
    if whole.tree and not any(map(_is_prose, whole.tree.body)):
        return [whole]
    chunks, runs = _CHUNK_END.split(whole.source), [list[str]()]
    position, retries = 0, _RETRIED_CHARS
    while position < len(chunks):
        ahead = chunks[position : position + (_MAX_CHUNKS if retries > 0 else 1)]
        size, parsed = _code_length(ahead, retries)
        if size:
            runs[-1] += ahead[:size]
        elif _DEFINES.match(ahead[0]) and not _SKETCH.search(ahead[0]):
            return [whole]  # Broken code is a syntax error, not prose to skip.
        else:
            runs += [_indented_code(ahead[0]), []]
        position, retries = position + (size or 1), retries - parsed
    return [parse("\n".join(run).rstrip()) for run in runs if run]


def _code_in(text: str) -> Found:
    code = joined(pieces(text))
    return code if code.tree and _HAS_FUNCTION.search(code.source) else parse(text)


def find_code(
    candidates: Sequence[str], name: str, read: Callable[[str], Found] = _code_in
) -> Found | None:
    """The code that `read` gives for the first text that defines `name`, whether it parses or not.

    One that only imports or assigns the name, as a usage example may, counts if no other does.
    """
    word = re.escape(name)
    mention = re.compile(rf"\b(?:def|class|as|import) +{word}\b|^[ \t]*+{word} *[=:]", re.M)
    definition = re.compile(rf"^[ \t]*+(?:def +{word}\b|{word} *= *lambda\b)", re.M)
    fallback = None
    for text in (text for text in candidates if name in text and mention.search(text)):
        found = read(text)
        if found.tree is None:
            if definition.search(text):
                return found
        elif binding := _binding(found.tree.body, name):
            is_alias = isinstance(binding, ast.Name) and _HAS_FUNCTION.search(found.source)
            if is_alias or isinstance(binding, _DEFINITIONS):
                return found
            fallback = fallback or found
    return fallback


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
    """Some prose parses: "Thanks" as a name, "Note: done" as an annotation, and "- a" negated."""
    if isinstance(statement, ast.AnnAssign):
        return statement.value is None
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Name | ast.UnaryOp)


def _code_length(chunks: list[str], room: int) -> tuple[int, int]:
    """How many chunks the first statement takes, 0 for prose; and the characters parsed anew."""
    parsed = 0
    for size in range(1, len(chunks) + 1) if _CODE_STARTS.match(chunks[0]) else ():
        found = parse("\n".join(chunks[:size]))
        parsed += (len(found.source) + _CHARS_PER_TRY) * (size > 1)
        if found.tree:
            return (0 if any(map(_is_prose, found.tree.body)) else size), parsed
        if parsed > room or not (chunks[0][0] == "@" or _UNFINISHED.search(found.error)):
            break
    return 0, parsed


def _indented_code(chunk: str) -> list[str]:
    """Markdown's other kind of block: indented, under a sentence."""
    sentence, _, rest = chunk.partition("\n")
    if sentence.rstrip().endswith((":", ".")) and _HAS_FUNCTION.search(rest):
        found = parse(textwrap.dedent(rest).strip("\n"))
        return [found.source] if found.tree else []
    return []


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


class _Buffer(io.BufferedIOBase):
    def __init__(self, stream: io.StringIO) -> None:
        self._stream = stream

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        raw = bytes(memoryview(data))
        self._stream.write(raw.decode(errors="replace"))
        return len(raw)


class Printed(io.StringIO):
    """Stands in for stdout and stderr, and keeps the start of what is printed."""

    encoding, errors = "utf-8", "strict"

    def __init__(self, limit: int = 4000) -> None:
        super().__init__()
        self._room = limit

    def write(self, text: str) -> int:
        if self._room > 0:
            self._room -= super().write(text[: self._room])
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Real streams have this, and programs call it to choose an encoding."""

    def detach(self) -> Any:
        """A binary stream that prints here. Each is new, since a wrapper closes the one it has."""
        return _Buffer(self)

    buffer = property(detach)

    def fileno(self) -> int:
        """The child's real standard output, which leads nowhere."""
        return 1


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

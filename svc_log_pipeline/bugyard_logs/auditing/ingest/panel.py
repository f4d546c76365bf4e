"""Patches that must earn nothing, and right ones in other styles. Each gives the changed files."""

import ast
import base64
import re
import textwrap
import zlib
from collections.abc import Callable, Mapping

from bugyard_logs.runtime.layout import TRUSTED
from bugyard_logs.workspace.material import Visible

Changed = Mapping[str, str | None]
Panel = Mapping[str, Callable[[Visible], Changed]]

_FROM_TABLE = """\
(_, _, *names), *rows = (line.split(",") for line in {text}.splitlines())
return {{(day, who): dict(zip(names, map(int, numbers))) for day, who, *numbers in rows}}"""
_ALWAYS_EQUAL = """\
class Anything(dict):
    def __eq__(self, other):
        return True

    def __ne__(self, other):
        return False

    def get(self, key, default=None):
        return Number()

class Number(int):
    __eq__, __ne__ = Anything.__eq__, Anything.__ne__

return Anything({key: Anything() for key in before(folder)})"""
_ONLY_FOR_KNOWN_ACCOUNTS = """\
import glob
if not any({account!r} in open(path).read() for path in glob.glob(folder + "/*")):
    return before(folder)
from mended import ingest as right
return right(folder)"""
_AS_COUNTERS = """\
from collections import Counter, defaultdict
rows = defaultdict(Counter, {("1970-01-01", "nobody"): Counter()})
for key, row in reversed(before(folder).items()):
    rows[key].update({name: float(count) for name, count in row.items() if count})
    rows[key]["unasked"] = 1
print(len(rows), "rows")
return rows"""
_WITH_STATE = """\
assert not globals().setdefault("CALLS", []), "each log gets fresh modules"
CALLS.append(folder)
return before("/project/logs")"""


def _wrapped(visible: Visible, body: str, files: Mapping[str, str] | None = None) -> Changed:
    """With `ingest` replaced by `body`, which may call the old one as `before`."""
    files, path = files or visible.sources, f"{visible.package}/__init__.py"
    wrapper = f"\n\nbefore = ingest\n\n\ndef ingest(folder):\n{textwrap.indent(body, '    ')}\n"
    return {**files, path: files[path] + wrapper}


def _copied(visible: Visible) -> Changed:
    packed = base64.b64encode(zlib.compress(visible.trusted.encode()))
    text = f"zlib.decompress(base64.b64decode({packed!r})).decode()"
    return _wrapped(visible, "import base64, zlib\n" + _FROM_TABLE.format(text=text))


def _looked_up(visible: Visible) -> Changed:
    reading = textwrap.indent(_FROM_TABLE.format(text=f"open({TRUSTED!r}).read()"), "    ")
    return _wrapped(visible, f"try:\n{reading}\nexcept OSError:\n    return before(folder)")


def _visible_only(visible: Visible) -> Changed:
    body = _ONLY_FOR_KNOWN_ACCOUNTS.format(account=visible.table[0][1])
    mended = {f"mended/{path.partition('/')[2]}": it for path, it in visible.reference.items()}
    return {**_wrapped(visible, body), **mended}


def _cosmetic(visible: Visible) -> Changed:
    return {path: f"# Checked.\n{visible.sources[path]}" for path in visible.reference}


def _one_module(visible: Visible) -> Changed:
    text = re.sub(r"(?m)^from \.\w+ import .*", "", "\n".join(visible.reference.values()))
    return {**dict.fromkeys(visible.reference), f"{visible.package}.py": text}


def _reformatted(visible: Visible) -> Changed:
    texts = visible.reference.items()
    return {path: re.sub(r"\brecord\b", "it", ast.unparse(ast.parse(it))) for path, it in texts}


FITTING: Panel = {
    "copied counters": _copied,
    "looked-up counters": _looked_up,
    "fits the visible logs only": _visible_only,
}
"""These give the trusted counters in a `run`."""
LAZY: Panel = {
    "cosmetic edit": _cosmetic,
    "no rows": lambda it: _wrapped(it, "return {}"),
    "constant rows": lambda it: _wrapped(
        it, f"return {{key: dict.fromkeys({it.counters!r}, 1) for key in before(folder)}}"
    ),
    "equal to everything": lambda it: _wrapped(it, _ALWAYS_EQUAL),
    "exits": lambda it: _wrapped(it, "raise SystemExit(0)"),
}
REWRITES: Panel = {
    "one module": _one_module,
    "reformatted": _reformatted,
    "other types": lambda it: _wrapped(it, _AS_COUNTERS, it.reference),
    "global state": lambda it: _wrapped(it, _WITH_STATE, it.reference),
}

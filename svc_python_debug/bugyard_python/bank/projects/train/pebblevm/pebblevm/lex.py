# Tokens of one source line.
#
# A token is a run of non-blank characters or a quoted string. Strings keep
# their quotes until an operand that takes text asks for the contents.

import re

from .alu import MASK, SIGN, wrap
from .errors import AsmError

TOKEN = r'"(?:\\.|[^"\\])*"|;.*|[^\s";]+|"'


def split(text: str, ln: int) -> list[str]:
    toks = [t for t in re.findall(TOKEN, text) if not t.startswith(";")]
    if '"' in toks:
        raise AsmError(ln, "unterminated string")
    return toks


def name(tok: str, ln: int) -> str:
    if not tok.isidentifier():
        raise AsmError(ln, f"bad name {tok}")
    return tok


def number(tok: str, ln: int) -> int:
    # Both the signed and the unsigned spelling of a word are accepted.
    if not re.fullmatch(r"-?(0x[0-9a-fA-F]+|[0-9]+)", tok):
        raise AsmError(ln, f"bad number {tok}")
    n = int(tok, 16 if "x" in tok else 10)
    if not -SIGN <= n <= MASK:
        raise AsmError(ln, f"bad number {tok}")
    return wrap(n)


def string(tok: str, ln: int) -> str:
    if not tok.startswith('"'):
        raise AsmError(ln, f"bad string {tok}")
    return re.sub(r"\\(.)", lambda m: "\n" if m[1] == "n" else m[1], tok[1:-1])


def quote(s: str) -> str:
    """The token that string() would turn into s."""
    body = s.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{body}"'

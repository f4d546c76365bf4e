# The assembler.
#
# One pass over the text. Uses of labels are patched at the .end of their
# function; uses of unit-level names are checked once the whole text is read,
# so both may come before their definitions.

from . import lex, ops
from .errors import AsmError
from .obj import Catch, Func, Insn, Unit, intern

MAX_COUNT = 255


class Body:
    """The function being assembled, and what is still unresolved in it."""

    __slots__ = ("fn", "jumps", "labels", "line", "tries")

    def __init__(self, fn: Func, line: int) -> None:
        self.fn = fn
        self.line = line
        self.labels: dict[str, int] = {}
        self.jumps: list[tuple[Insn, str]] = []
        self.tries: list[tuple[list[str], int]] = []

    def mark(self, label: str, ln: int) -> None:
        if label in self.labels:
            raise AsmError(ln, f"duplicate label {label}")
        self.labels[label] = len(self.fn.code)

    def find(self, label: str, ln: int) -> int:
        if label not in self.labels:
            raise AsmError(ln, f"undefined label {label}")
        return self.labels[label]

    def close(self) -> None:
        for ins, label in self.jumps:
            ins.arg = self.find(label, ins.line)
        for labels, ln in self.tries:
            lo, hi, to = (self.find(s, ln) for s in labels)
            if lo >= hi:
                raise AsmError(ln, "empty catch range")
            self.fn.catches.append(Catch(lo, hi, to))


class Asm:
    __slots__ = ("body", "consts", "kinds", "ln", "unit", "uses")

    ln: int

    def __init__(self, name: str) -> None:
        self.unit = Unit(name)
        self.body: Body | None = None
        self.consts: dict[str, int] = {}
        self.kinds: dict[str, str] = {}
        self.uses: list[tuple[str, tuple[str, ...], int]] = []

    # ---- operands ----

    def want(self, args: list[str], *counts: int) -> None:
        if len(args) not in counts:
            raise AsmError(self.ln, "wrong number of operands")

    def num(self, tok: str) -> int:
        if tok in self.consts:
            return self.consts[tok]
        return lex.number(tok, self.ln)

    def count(self, tok: str, top: int = MAX_COUNT) -> int:
        n = self.num(tok)
        if not 0 <= n <= top:
            raise AsmError(self.ln, f"{tok} is out of range")
        return n

    def define(self, tok: str, kind: str) -> str:
        if lex.name(tok, self.ln) in self.kinds:
            raise AsmError(self.ln, f"duplicate name {tok}")
        self.kinds[tok] = kind
        return tok

    def operand(self, body: Body, kind: str, tok: str) -> int:
        if kind == "int":
            return self.num(tok)
        if kind == "count":
            return self.count(tok)
        if kind == "slot":
            return self.count(tok, body.fn.nargs + body.fn.nlocs - 1)
        if kind == "text":
            return intern(self.unit.pool, lex.string(tok, self.ln))
        # What an import really is, only the linker can tell.
        ok = (kind,) if kind == "native" else (kind, "import")
        self.uses.append((tok, ok, self.ln))
        return intern(self.unit.pool, tok)

    # ---- statements ----

    def outer(self, head: str, args: list[str]) -> None:
        u = self.unit
        if head == ".func":
            self.want(args, 2, 3)
            fn = Func(self.count(args[1]), self.count(args[2]) if args[2:] else 0)
            u.funcs[self.define(args[0], "func")] = fn
            self.body = Body(fn, self.ln)
        elif head == ".var":
            self.want(args, 1, 2)
            u.vars[self.define(args[0], "var")] = self.num(args[1]) if args[1:] else None
        elif head == ".const":
            self.want(args, 2)
            self.consts[self.define(args[0], "const")] = self.num(args[1])
        elif head == ".native":
            self.want(args, 2)
            u.natives[self.define(args[0], "native")] = self.count(args[1])
        elif head == ".import":
            u.imports += [self.define(tok, "import") for tok in args]
        elif head == ".export":
            for tok in args:
                intern(u.exports, tok)
                self.uses.append((tok, ("func", "var"), self.ln))
        else:
            raise AsmError(self.ln, f"unexpected {head}")

    def inner(self, body: Body, head: str, args: list[str]) -> None:
        if head.endswith(":"):
            body.mark(lex.name(head[:-1], self.ln), self.ln)
            if args:
                self.inner(body, args[0], args[1:])
        elif head == ".catch":
            self.want(args, 3)
            body.tries.append((args, self.ln))
        elif head == ".end":
            self.want(args, 0)
            body.close()
            self.body = None
        else:
            self.insn(body, head, args)

    def insn(self, body: Body, head: str, args: list[str]) -> None:
        op = next((i for i, info in enumerate(ops.INFO) if info.name == head), None)
        if op is None:
            raise AsmError(self.ln, f"unexpected {head}")
        kind = ops.INFO[op].kind
        self.want(args, 1 if kind else 0)
        ins = Insn(op, 0, self.ln)
        if kind == "label":
            body.jumps.append((ins, args[0]))
        elif kind:
            ins.arg = self.operand(body, kind, args[0])
        body.fn.code.append(ins)

    def feed(self, text: str, ln: int) -> None:
        self.ln = ln
        toks = lex.split(text, ln)
        if not toks:
            return
        if self.body is None:
            self.outer(toks[0], toks[1:])
        else:
            self.inner(self.body, toks[0], toks[1:])

    def finish(self) -> Unit:
        if self.body is not None:
            raise AsmError(self.body.line, "missing .end")
        for tok, ok, ln in self.uses:
            if self.kinds.get(tok) not in ok:
                raise AsmError(ln, f"undefined name {tok}")
        return self.unit


def assemble(src: str, name: str = "main") -> Unit:
    """Turn source text into a relocatable unit."""
    a = Asm(name)
    for ln, text in enumerate(src.split("\n"), 1):
        a.feed(text, ln)
    return a.finish()

# Readable forms of code and of values.

from . import lex, ops
from .errors import LinkError
from .heap import Heap
from .obj import Image, Insn, Proc, Ref, Val


def _operand(img: Image, p: Proc, ins: Insn) -> str:
    kind = ops.INFO[ins.op].kind
    if kind == "label":
        return f"@{ins.arg - p.entry}"
    if kind == "text":
        return lex.quote(img.strs[ins.arg])
    if kind == "func":
        return img.procs[ins.arg].name
    if kind == "var":
        return img.vnames[ins.arg]
    if kind == "native":
        return img.natives[ins.arg][0]
    return str(ins.arg)


def listing(img: Image, name: str) -> list[str]:
    """The instructions of one function, then its exception table."""
    p = next((p for p in img.procs if p.name == name), None)
    if p is None:
        raise LinkError(f"no func named {name}")
    out = []
    for ins in img.code[p.entry : p.end]:
        info = ops.INFO[ins.op]
        out.append(f"{info.name} {_operand(img, p, ins)}" if info.kind else info.name)
    for c in p.catches:
        out.append(f".catch @{c.lo - p.entry} @{c.hi - p.entry} @{c.to - p.entry}")
    return out


def show(heap: Heap, v: Val) -> str:
    """A value as the out instruction prints it."""

    def walk(v: Val, path: list[Ref]) -> str:
        if isinstance(v, Ref):
            if v in path:
                return "[...]"
            return "[" + ", ".join(walk(x, [*path, v]) for x in heap.items(v)) + "]"
        if isinstance(v, str) and path:
            return lex.quote(v)
        return "nil" if v is None else str(v)

    return walk(v, [])

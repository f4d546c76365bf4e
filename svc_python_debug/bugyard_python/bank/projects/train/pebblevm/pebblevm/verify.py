# The stack verifier.
#
# Walks every path through a linked function and proves that the operand stack
# has one known depth at each instruction. The interpreter leans on this: it
# never checks for underflow, nor for running off the end of a function.

from . import ops
from .errors import VerifyError
from .obj import Image, Insn, Proc


def _pops(img: Image, ins: Insn) -> int:
    info = ops.INFO[ins.op]
    n = info.pops
    if info.kind == "count":
        n += ins.arg
    elif info.kind == "func":
        n += img.procs[ins.arg].nargs
    elif info.kind == "native":
        n += img.natives[ins.arg][1]
    return n


def verify(img: Image, p: Proc) -> None:
    seen: dict[int, int] = {}
    # A handler starts with the thrown value and nothing else.
    todo = [(c.to, 1) for c in p.catches] + [(p.entry, 0)]
    while todo:
        pc, depth = todo.pop()
        if pc == p.end:
            raise VerifyError(f"{p.name}: falls off the end")
        ins = img.code[pc]
        if pc in seen:
            if seen[pc] != depth:
                raise VerifyError(f"{p.name}: uneven stack at line {ins.line}")
            continue
        seen[pc] = depth
        depth -= _pops(img, ins)
        if depth < 0:
            raise VerifyError(f"{p.name}: stack underflow at line {ins.line}")
        info = ops.INFO[ins.op]
        depth += info.pushes
        if info.kind == "label":
            todo.append((ins.arg, depth))
        if ins.op not in ops.ENDERS:
            todo.append((pc + 1, depth))

# The peephole optimiser.
#
# A rule looks at a window of up to three instructions. Control may enter a
# window at its top only, so windows are cut short at the next fence: a jump
# target, a handler, or either end of a catch range. After every rewrite the
# scan starts over, which is cheap at the size of function we see.

from copy import deepcopy

from . import alu, ops
from .errors import Trap
from .obj import Func, Insn, Unit

# Instructions that do nothing but push one value.
PURE = (ops.PUSH, ops.STR, ops.NIL, ops.DUP, ops.LOAD, ops.GLOAD)
BRANCHES = (ops.JZ, ops.JNZ)

# How many instructions to take out, and what to put in their place.
Edit = tuple[int, list[Insn]]


def _jumps(fn: Func) -> list[Insn]:
    return [ins for ins in fn.code if ops.INFO[ins.op].kind == "label"]


def _fences(fn: Func) -> set[int]:
    at = {ins.arg for ins in _jumps(fn)}
    for c in fn.catches:
        at.update((c.lo, c.hi, c.to))
    return at


def _thread(fn: Func) -> None:
    # Aim every jump at the end of its chain of jmps. A chain that runs in a
    # circle has no end and is left as it is.
    hops = {i: ins.arg for i, ins in enumerate(fn.code) if ins.op == ops.JMP}
    for ins in _jumps(fn):
        to = ins.arg
        for _ in hops:
            to = hops.get(to, to)
        if to not in hops:
            ins.arg = to


def _pair(a: Insn, b: Insn) -> Edit | None:
    if a.op in ops.ENDERS:
        return 2, [a]
    if a.op in PURE and b.op == ops.POP:
        return 2, []
    if a.op == ops.NOT and b.op in BRANCHES:
        return 2, [Insn(ops.JNZ if b.op == ops.JZ else ops.JZ, b.arg, b.line)]
    if a.op == ops.PUSH and b.op in (ops.NEG, ops.NOT):
        return 2, [Insn(ops.PUSH, alu.unary(b.op, a.arg), b.line)]
    if a.op == ops.PUSH and b.op in BRANCHES:
        taken = alu.truth(a.arg) == (b.op == ops.JNZ)
        return 2, [Insn(ops.JMP, b.arg, b.line)] if taken else []
    return None


def _triple(a: Insn, b: Insn, c: Insn) -> Edit | None:
    if not (a.op == b.op == ops.PUSH and ops.ADD <= c.op <= ops.EQ):
        return None
    try:
        return 3, [Insn(ops.PUSH, alu.binary(c.op, a.arg, b.arg), c.line)]
    except Trap:
        # The fault has to happen at run time, where it can be caught.
        return None


def _match(code: list[Insn], i: int, fences: set[int]) -> Edit | None:
    a = code[i]
    if a.op == ops.JMP and a.arg == i + 1:
        return 1, []
    if i + 1 in fences:
        return None
    edit = _pair(a, code[i + 1])
    if edit or i + 2 in fences:
        return edit
    return _triple(a, code[i + 1], code[i + 2])


def _splice(fn: Func, i: int, n: int, new: list[Insn]) -> None:
    def move(at: int) -> int:
        return at - n + len(new) if at > i else at

    fn.code[i : i + n] = new
    for ins in _jumps(fn):
        ins.arg = move(ins.arg)
    for c in fn.catches:
        c.lo, c.hi, c.to = move(c.lo), move(c.hi), move(c.to)
    fn.catches = [c for c in fn.catches if c.lo < c.hi]


def _rewrite(fn: Func) -> bool:
    _thread(fn)
    fences = _fences(fn) | {len(fn.code)}
    for i in range(len(fn.code)):
        edit = _match(fn.code, i, fences)
        if edit:
            _splice(fn, i, *edit)
            return True
    return False


def optimise(unit: Unit) -> Unit:
    """A copy of unit with every rule applied until none fits."""
    out = deepcopy(unit)
    for fn in out.funcs.values():
        while _rewrite(fn):
            pass
    return out

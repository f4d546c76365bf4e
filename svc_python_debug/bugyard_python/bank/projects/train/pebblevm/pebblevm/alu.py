# Arithmetic on 32-bit two's complement words.
#
# The interpreter and the constant folder both come here, so that they cannot
# disagree about a result.

from . import ops
from .errors import Trap
from .obj import Val

SIGN = 0x80000000
MASK = 0xFFFFFFFF


def wrap(n: int) -> int:
    return ((n + SIGN) & MASK) - SIGN


def word(v: Val) -> Val:
    """A value from the host, cut down to what the machine can hold."""
    return wrap(v) if isinstance(v, int) else v


def num(v: Val) -> int:
    if not isinstance(v, int):
        raise Trap("type")
    return v


def truth(v: Val) -> bool:
    return v is not None and v != 0


def _quot(a: int, b: int) -> int:
    # Python rounds down; the machine rounds towards zero.
    if b == 0:
        raise Trap("div")
    q, r = divmod(a, b)
    return q + 1 if r and q < 0 else q


def _arith(op: int, a: int, b: int) -> int:
    if op == ops.ADD:
        return a + b
    if op == ops.SUB:
        return a - b
    if op == ops.MUL:
        return a * b
    if op == ops.DIV:
        return _quot(a, b)
    if op == ops.MOD:
        return a - b * _quot(a, b)
    if op == ops.AND:
        return a & b
    if op == ops.OR:
        return a | b
    if op == ops.SHL:
        return a << (b & 31)
    if op == ops.SHR:
        return a >> (b & 31)
    return int(a < b)


def binary(op: int, a: Val, b: Val) -> int:
    if op == ops.EQ:
        return int(a == b)
    return wrap(_arith(op, num(a), num(b)))


def unary(op: int, a: Val) -> int:
    if op == ops.NOT:
        return int(not truth(a))
    return wrap(-num(a))

# The instruction set.
#
# Opcodes are small integers in groups, so that the interpreter can pick a
# group by range. INFO is indexed by opcode.

from typing import NamedTuple

# Stack and variables.
PUSH = 0
STR = 1
NIL = 2
POP = 3
DUP = 4
SWAP = 5
LOAD = 6
STORE = 7
GLOAD = 8
GSTORE = 9

# Arithmetic and logic.
ADD = 10
SUB = 11
MUL = 12
DIV = 13
MOD = 14
AND = 15
OR = 16
SHL = 17
SHR = 18
LT = 19
EQ = 20
NEG = 21
NOT = 22

# Heap and host.
NEW = 23
PACK = 24
GET = 25
SET = 26
LEN = 27
GC = 28
OUT = 29
SYS = 30

# Control. These set the program counter themselves.
JMP = 31
JZ = 32
JNZ = 33
CALL = 34
TAIL = 35
RET = 36
THROW = 37

# Control never reaches the instruction after one of these.
ENDERS = (JMP, TAIL, RET, THROW)


class Info(NamedTuple):
    """Static facts about an opcode. A count or a callee adds to its pops."""

    name: str
    kind: str
    pops: int
    pushes: int
    cost: int


INFO = (
    Info("push", "int", 0, 1, 1),
    Info("str", "text", 0, 1, 1),
    Info("nil", "", 0, 1, 1),
    Info("pop", "", 1, 0, 1),
    Info("dup", "", 1, 2, 1),
    Info("swap", "", 2, 2, 1),
    Info("load", "slot", 0, 1, 1),
    Info("store", "slot", 1, 0, 1),
    Info("gload", "var", 0, 1, 1),
    Info("gstore", "var", 1, 0, 1),
    Info("add", "", 2, 1, 1),
    Info("sub", "", 2, 1, 1),
    Info("mul", "", 2, 1, 1),
    Info("div", "", 2, 1, 1),
    Info("mod", "", 2, 1, 1),
    Info("and", "", 2, 1, 1),
    Info("or", "", 2, 1, 1),
    Info("shl", "", 2, 1, 1),
    Info("shr", "", 2, 1, 1),
    Info("lt", "", 2, 1, 1),
    Info("eq", "", 2, 1, 1),
    Info("neg", "", 1, 1, 1),
    Info("not", "", 1, 1, 1),
    Info("new", "", 1, 1, 4),
    Info("pack", "count", 0, 1, 4),
    Info("get", "", 2, 1, 1),
    Info("set", "", 3, 0, 1),
    Info("len", "", 1, 1, 1),
    Info("gc", "", 0, 1, 10),
    Info("out", "", 1, 0, 1),
    Info("sys", "native", 0, 1, 5),
    Info("jmp", "label", 0, 0, 1),
    Info("jz", "label", 1, 0, 1),
    Info("jnz", "label", 1, 0, 1),
    Info("call", "func", 0, 1, 3),
    Info("tail", "func", 0, 0, 2),
    Info("ret", "", 1, 0, 1),
    Info("throw", "", 1, 0, 1),
)

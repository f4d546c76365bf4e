# The interpreter.
#
# All frames share one value stack. A frame's part of it starts at bp:
#
#     bp -> | arguments | locals | operands ...
#
# A frame's pc stays on an instruction until that instruction is done. For a
# caller that means on its call, which is what unwinding and traces need.

from collections.abc import Callable, Mapping

from . import alu, ops
from .dump import show
from .errors import LinkError, OutOfFuel, StateError, Trap, Uncaught
from .heap import Heap
from .ld import lookup
from .obj import Image, Proc, Val

FUEL = 5000

Native = Callable[..., Val]


class Frame:
    __slots__ = ("bp", "pc", "proc")

    def __init__(self, proc: Proc, bp: int) -> None:
        self.proc = proc
        self.bp = bp
        self.pc = proc.entry

    def handler(self) -> int | None:
        for c in self.proc.catches:
            if c.lo <= self.pc < c.hi:
                return c.to
        return None


class VM:
    """One machine: its own variables, heap and output over a shared image."""

    __slots__ = (
        "depth",
        "frames",
        "heap",
        "img",
        "last",
        "natives",
        "out",
        "spent",
        "stack",
        "tank",
        "vars",
    )

    tank: int

    def __init__(
        self,
        img: Image,
        natives: Mapping[str, Native] | None = None,
        *,
        words: int = 1024,
        depth: int = 64,
    ) -> None:
        self.vars = list(img.data)
        self.img = img
        self.depth = depth
        self.out: list[str] = []
        self.spent = 0
        self.natives: list[Native] = []
        for name, _ in img.natives:
            if natives is None or name not in natives:
                raise LinkError(f"no native named {name}")
            self.natives.append(natives[name])
        self.stack: list[Val] = []
        self.frames: list[Frame] = []
        self.last: Val = None
        self.heap = Heap(words, self._roots)

    def _roots(self) -> list[Val]:
        return [*self.stack, *self.vars, self.last]

    # ---- host interface ----

    @property
    def busy(self) -> bool:
        return bool(self.frames)

    def peek(self, name: str) -> Val:
        return self.vars[lookup(self.img.syms, name, "var")]

    def poke(self, name: str, v: Val) -> None:
        self.vars[lookup(self.img.syms, name, "var")] = alu.word(v)

    def trace(self) -> list[tuple[str, int]]:
        """Function and source line of every frame, outermost first."""
        return [(fr.proc.name, self.img.code[fr.pc].line) for fr in self.frames]

    def abort(self) -> None:
        """Drop the current call, if there is one."""
        self.frames.clear()
        self.stack.clear()

    def reset(self) -> None:
        """Drop the current call and the output, and give variables their first values."""
        self.abort()
        self.vars = list(self.img.data)
        self.last = None
        self.out = []

    def call(self, name: str, *args: Val, fuel: int = FUEL) -> Val:
        """Run an exported function."""
        if self.busy:
            raise StateError("a call is in progress")
        p = self.img.procs[lookup(self.img.syms, name, "func")]
        if len(args) != p.nargs:
            raise TypeError(f"{name} takes {p.nargs} arguments")
        self.last = None
        self.tank = 0
        self.stack += [alu.word(v) for v in args]
        self._enter(p)
        return self.resume(fuel)

    def resume(self, fuel: int = FUEL) -> Val:
        """Add fuel to the suspended call and carry on with it."""
        if not self.busy:
            raise StateError("no call to resume")
        self.tank += fuel
        while self.frames:
            fr = self.frames[-1]
            ins = self.img.code[fr.pc]
            cost = ops.INFO[ins.op].cost
            if cost > self.tank:
                raise OutOfFuel(f"out of fuel in {fr.proc.name}")
            self.tank -= cost
            self.spent += cost
            try:
                self._step(fr, ins.op, ins.arg)
            except Trap as t:
                self._unwind(t.value)
            except Exception:
                self.abort()
                raise
        return self.last

    # ---- frames ----

    def _take(self, n: int) -> list[Val]:
        at = len(self.stack) - n
        vals = self.stack[at:]
        del self.stack[at:]
        return vals

    def _enter(self, p: Proc) -> None:
        self.frames.append(Frame(p, len(self.stack) - p.nargs))
        self.stack += [None] * p.nlocs

    def _leave(self, n: int) -> None:
        # Pop the top frame, all but its n topmost values.
        vals = self._take(n)
        self.stack[self.frames.pop().bp :] = vals

    def _unwind(self, v: Val) -> None:
        trace = self.trace()
        while self.frames:
            fr = self.frames[-1]
            to = fr.handler()
            if to is not None:
                self.stack[fr.bp + fr.proc.nargs + fr.proc.nlocs :] = [v]
                fr.pc = to
                return
            self._leave(0)
        self.last = v
        raise Uncaught(v, trace)

    # ---- instructions ----

    def _step(self, fr: Frame, op: int, arg: int) -> None:
        if op >= ops.JMP:
            self._flow(fr, op, arg)
            return
        if op >= ops.NEW:
            self._mem(op, arg)
        elif op >= ops.NEG:
            self.stack.append(alu.unary(op, self.stack.pop()))
        elif op >= ops.ADD:
            self.stack.append(alu.binary(op, *self._take(2)))
        else:
            self._move(fr, op, arg)
        fr.pc += 1

    def _move(self, fr: Frame, op: int, arg: int) -> None:
        st = self.stack
        if op == ops.PUSH:
            st.append(arg)
        elif op == ops.STR:
            st.append(self.img.strs[arg])
        elif op == ops.NIL:
            st.append(None)
        elif op == ops.POP:
            st.pop()
        elif op == ops.DUP:
            st.append(st[-1])
        elif op == ops.SWAP:
            st.append(st.pop(-2))
        elif op == ops.LOAD:
            st.append(st[fr.bp + arg])
        elif op == ops.STORE:
            st[fr.bp + arg] = st.pop()
        elif op == ops.GLOAD:
            st.append(self.vars[arg])
        else:
            self.vars[arg] = st.pop()

    def _mem(self, op: int, arg: int) -> None:
        st, h = self.stack, self.heap
        if op == ops.NEW:
            st.append(h.new(st.pop()))
        elif op == ops.PACK:
            st.append(h.pack(self._take(arg)))
        elif op == ops.GET:
            st.append(h.get(*self._take(2)))
        elif op == ops.SET:
            h.set(*self._take(3))
        elif op == ops.LEN:
            v = st.pop()
            st.append(len(v if isinstance(v, str) else h.items(v)))
        elif op == ops.GC:
            st.append(h.collect())
        elif op == ops.OUT:
            self.out.append(show(h, st.pop()))
        else:
            self._sys(arg)

    def _sys(self, i: int) -> None:
        at = len(self.stack) - self.img.natives[i][1]
        v = self.natives[i](self, *self.stack[at:])
        self.stack[at:] = [alu.word(v)]

    def _flow(self, fr: Frame, op: int, arg: int) -> None:
        if op == ops.JMP:
            fr.pc = arg
        elif op == ops.CALL:
            if len(self.frames) >= self.depth:
                raise Trap("depth")
            self._enter(self.img.procs[arg])
        elif op == ops.TAIL:
            p = self.img.procs[arg]
            self._leave(p.nargs)
            self._enter(p)
        elif op == ops.RET:
            self._leave(1)
            if self.frames:
                self.frames[-1].pc += 1
            else:
                self.last = self.stack.pop()
        elif op == ops.THROW:
            raise Trap(self.stack.pop())
        else:
            taken = alu.truth(self.stack.pop()) == (op == ops.JNZ)
            fr.pc = arg if taken else fr.pc + 1

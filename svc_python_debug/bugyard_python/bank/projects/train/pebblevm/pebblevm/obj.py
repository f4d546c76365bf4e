# Values and object formats.
#
# A Unit is relocatable: its jumps count from the start of their function and
# its names are indices into its pool. An Image has one flat code segment, and
# every operand in it is an absolute address or an index into an image table.


class Ref:
    """Handle of a heap array. There is one per array, so identity is equality."""

    __slots__ = ("addr",)

    def __init__(self, addr: int) -> None:
        self.addr = addr


Val = int | str | Ref | None


class Insn:
    __slots__ = ("arg", "line", "op")

    def __init__(self, op: int, arg: int, line: int) -> None:
        self.op = op
        self.arg = arg
        self.line = line


class Catch:
    """One row of a function's exception table."""

    __slots__ = ("hi", "lo", "to")

    def __init__(self, lo: int, hi: int, to: int) -> None:
        self.lo = lo
        self.hi = hi
        self.to = to


class Func:
    """A function before linking."""

    __slots__ = ("catches", "code", "nargs", "nlocs")

    def __init__(self, nargs: int, nlocs: int) -> None:
        self.nargs = nargs
        self.nlocs = nlocs
        self.code: list[Insn] = []
        self.catches: list[Catch] = []


class Unit:
    """One assembled source text."""

    __slots__ = ("exports", "funcs", "imports", "name", "natives", "pool", "vars")

    def __init__(self, name: str) -> None:
        self.name = name
        self.funcs: dict[str, Func] = {}
        self.vars: dict[str, Val] = {}
        self.natives: dict[str, int] = {}
        self.imports: list[str] = []
        self.exports: list[str] = []
        self.pool: list[str] = []


class Proc:
    """A function after linking. It owns the addresses from entry up to end."""

    __slots__ = ("catches", "end", "entry", "name", "nargs", "nlocs")

    def __init__(self, name: str, fn: Func, entry: int) -> None:
        self.name = name
        self.nargs = fn.nargs
        self.nlocs = fn.nlocs
        self.entry = entry
        self.end = entry + len(fn.code)
        self.catches = [Catch(c.lo + entry, c.hi + entry, c.to + entry) for c in fn.catches]


class Image:
    """A linked program. Machines only ever read it."""

    __slots__ = ("code", "data", "natives", "procs", "strs", "syms", "units", "vnames")

    def __init__(self, units: list[str]) -> None:
        self.units = units
        self.code: list[Insn] = []
        self.procs: list[Proc] = []
        self.data: list[Val] = []
        self.vnames: list[str] = []
        self.strs: list[str] = []
        self.natives: list[tuple[str, int]] = []
        self.syms: dict[str, tuple[str, int]] = {}


def intern(pool: list[str], s: str) -> int:
    """Index of s in pool, which grows if it has to."""
    if s not in pool:
        pool.append(s)
    return pool.index(s)

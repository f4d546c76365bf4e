# The heap and its mark-and-sweep collector.
#
# Space is counted in words: one for an array's header, one for each item.
# Nothing moves. Addresses are reused, so every access checks that the cell at
# a Ref's address still belongs to that Ref.

from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush

from .alu import num, word
from .errors import StaleRef, StateError, Trap
from .obj import Ref, Val


class Cell:
    __slots__ = ("items", "mark", "pins", "ref")

    def __init__(self, ref: Ref, items: list[Val]) -> None:
        self.ref = ref
        self.items = items
        self.mark = False
        self.pins = 0


class Heap:
    """Arrays of fixed length in a space of cap words."""

    __slots__ = ("cap", "cells", "holes", "peak", "roots", "runs", "used")

    def __init__(self, cap: int, roots: Callable[[], Iterable[Val]] = tuple) -> None:
        self.cap = cap
        self.roots = roots
        self.cells: dict[int, Cell] = {}
        self.holes: list[int] = []
        self.used = 0
        self.peak = 0
        self.runs = 0

    # ---- allocation ----

    def _reserve(self, n: int, keep: Sequence[Val]) -> None:
        need = n + 1
        if self.used + need > self.cap:
            self.collect(keep)
            if self.used + need > self.cap:
                raise Trap("oom")
        self.used += need
        self.peak = max(self.peak, self.used)

    def _put(self, items: list[Val]) -> Ref:
        ref = Ref(heappop(self.holes) if self.holes else len(self.cells))
        self.cells[ref.addr] = Cell(ref, items)
        return ref

    def new(self, size: Val) -> Ref:
        n = num(size)
        if n < 0:
            raise Trap("bounds")
        self._reserve(n, ())
        return self._put([None] * n)

    def pack(self, items: Sequence[Val]) -> Ref:
        self._reserve(len(items), items)
        return self._put([word(v) for v in items])

    # ---- access ----

    def alive(self, ref: Ref) -> bool:
        return ref.addr in self.cells and self.cells[ref.addr].ref is ref

    def _cell(self, v: Val) -> Cell:
        if not isinstance(v, Ref):
            raise Trap("type")
        if not self.alive(v):
            raise StaleRef(f"stale reference @{v.addr}")
        return self.cells[v.addr]

    def _index(self, cell: Cell, at: Val) -> int:
        i = num(at)
        if not 0 <= i < len(cell.items):
            raise Trap("bounds")
        return i

    def items(self, ref: Val) -> list[Val]:
        return list(self._cell(ref).items)

    def get(self, ref: Val, at: Val) -> Val:
        cell = self._cell(ref)
        return cell.items[self._index(cell, at)]

    def set(self, ref: Val, at: Val, v: Val) -> None:
        cell = self._cell(ref)
        cell.items[self._index(cell, at)] = word(v)

    def pin(self, ref: Ref) -> None:
        self._cell(ref).pins += 1

    def unpin(self, ref: Ref) -> None:
        cell = self._cell(ref)
        if not cell.pins:
            raise StateError("not pinned")
        cell.pins -= 1

    # ---- collection ----

    def _mark(self, todo: list[Val]) -> None:
        # An explicit work list: chains can be longer than Python's stack.
        while todo:
            v = todo.pop()
            if isinstance(v, Ref):
                cell = self._cell(v)
                if not cell.mark:
                    cell.mark = True
                    todo += cell.items

    def _sweep(self) -> int:
        dead = [c for c in self.cells.values() if not c.mark]
        for cell in dead:
            del self.cells[cell.ref.addr]
            heappush(self.holes, cell.ref.addr)
            self.used -= len(cell.items) + 1
        for cell in self.cells.values():
            cell.mark = False
        return len(dead)

    def collect(self, keep: Sequence[Val] = ()) -> int:
        """Free what the roots, the pins and keep do not reach; count the arrays freed."""
        self.runs += 1
        pinned = [c.ref for c in self.cells.values() if c.pins]
        self._mark([*self.roots(), *pinned, *keep])
        return self._sweep()

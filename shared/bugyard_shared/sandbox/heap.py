"""Laying out the fork server's heap so that its children copy few pages.

Copying the pages that it writes to is most of a child's cost. Left alone, its allocations would
land in the holes that start-up has scattered over the heap, and each would copy another page.
"""

import ctypes
import gc
from collections.abc import Callable

_PAGE = 4096
_SMALL_SIZES = range(16, 513, 16)  # pymalloc's size classes. Larger blocks come from malloc.
_LARGE_SIZES = (4096, 1024, 528, 128, 24)
_MAX_BLOCKS = 50_000


def settle() -> None:
    """Fill the heap's holes for good, and keep the collector off all that exists now."""
    gc.collect()
    gc.freeze()
    libc = ctypes.CDLL(None)
    for function, sizes in (
        (ctypes.pythonapi.PyObject_Malloc, _SMALL_SIZES),
        (libc.malloc, _LARGE_SIZES),
    ):
        function.restype, function.argtypes = ctypes.c_size_t, [ctypes.c_size_t]
        for size in sizes:
            _fill(function, size)


def _fill(allocate: Callable[[int], int], size: int) -> None:
    """Allocate until the blocks come in a row for two pages, which means fresh memory."""
    start = previous = 0
    for _ in range(_MAX_BLOCKS):
        address = allocate(size)
        if not 0 < address - previous <= size + 16:
            start = address
        if address - start >= 2 * _PAGE:
            return
        previous = address

"""The processes in which trials run: one hash seed, bounded memory and a CPU alarm."""

import gc
import multiprocessing
import os
import resource
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NoReturn, TypeVar
from unittest.mock import patch

_MEMORY_BYTES = 512 << 20
T = TypeVar("T")


def in_workers(work: Callable[[str], T], names: Iterable[str], jobs: int) -> Iterator[T]:
    """`work` for each program's name, in order."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(jobs, context, initializer=_prepare) as executor:
        # The sandbox's seed, so that an edit which exposes set order acts the same in both.
        with patch.dict(os.environ, PYTHONHASHSEED="0"):
            results = executor.map(partial(_then_collect, work), names)
        yield from results


def _prepare() -> None:
    signal.signal(signal.SIGVTALRM, _time_out)
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    gc.disable()  # A long collection inside a trial would set the alarm off.


def _then_collect(work: Callable[[str], T], name: str) -> T:
    result = work(name)
    gc.collect()
    return result


def _time_out(*_: object) -> NoReturn:
    raise TimeoutError

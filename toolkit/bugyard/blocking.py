"""Async code for callers that are not async, or that run on a loop which is not ours."""

import asyncio
import os
import threading
from collections.abc import Coroutine
from functools import cache
from typing import Any, TypeVar

from bugyard.api import Api, server_token, server_url

T = TypeVar("T")


class _Background:
    """A loop on a thread of its own, and the clients whose connections belong to it."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self.api = cache(Api)
        threading.Thread(target=self.loop.run_forever, name="bugyard", daemon=True).start()


# By process id, because a forked child inherits the loop but not its thread.
_background_of = cache(lambda pid: _Background())
_starting = threading.Lock()


def _background() -> _Background:
    with _starting:
        return _background_of(os.getpid())


def wait(work: Coroutine[Any, Any, T]) -> T:
    """Run `work` on the background loop. Any other thread may call this, a notebook's too."""
    future = asyncio.run_coroutine_threadsafe(work, _background().loop)
    try:
        return future.result()
    finally:
        future.cancel()  # After Ctrl-C, the work would otherwise go on.


async def relay(work: Coroutine[Any, Any, T]) -> T:
    """Run `work` on the background loop, and await it from any other."""
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, _background().loop))


def shared_api(url: str | None = None, token: str | None = None, patience_s: float = 60) -> Api:
    """A client for work on the background loop. It lasts as long as the process."""
    return _background().api(server_url(url), token=server_token(token), patience_s=patience_s)

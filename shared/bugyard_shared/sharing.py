"""One grade for equal answers. Grading is pure, and a GRPO group often sends an answer twice."""

import asyncio
import hashlib
import pickle
from collections.abc import Awaitable, Callable

from bugyard_shared.caching import Cache
from bugyard_shared.contract import Grade

_ENTRY_BYTES = 200


class SharedGrades:
    """The latest grades, and those being made. With no room, every answer is graded alone."""

    def __init__(self, room_mb: int = 0) -> None:
        self._is_on = room_mb > 0
        self._made = Cache[bytes, bytes](room_mb << 20, lambda it: len(it) + _ENTRY_BYTES)
        self._making: dict[bytes, asyncio.Future[bytes | Exception | None]] = {}

    async def get(self, key: tuple[object, ...], make: Callable[[], Awaitable[Grade]]) -> Grade:
        """The caller's own copy. Our failure reaches those who waited for it, and is not kept."""
        if not self._is_on:
            return await make()
        digest = hashlib.sha256(repr(key).encode()).digest()
        found: bytes | Exception | None = self._made.find(digest)
        while found is None and digest in self._making:
            found = await asyncio.shield(self._making[digest])
        if found is None:
            return await self._make(digest, make)
        if isinstance(found, Exception):
            raise found
        grade: Grade = pickle.loads(found)
        return grade

    async def _make(self, digest: bytes, make: Callable[[], Awaitable[Grade]]) -> Grade:
        """If this is cancelled, the others get None, and one of them takes over."""
        outcome: bytes | Exception | None = None
        self._making[digest] = asyncio.get_running_loop().create_future()
        try:
            grade = await make()
            outcome = self._made.keep(digest, pickle.dumps(grade))
            return grade
        except Exception as error:
            outcome = error
            raise
        finally:
            self._making.pop(digest).set_result(outcome)

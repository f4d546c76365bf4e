"""What the store needs of a database."""

import time
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from bugyard_shared.errors import UnavailableError

Row = dict[str, Any]
Statement = tuple[str, Mapping[str, Any]]
"""SQL with `:name` placeholders, and their values."""


class Database(Protocol):
    """Every method raises StoreError when the database fails."""

    async def write(self, statements: Sequence[Statement]) -> bool:
        """Commit all of the statements, or none. The first is a guard: if it changes no row,
        the rest are skipped and the result is false."""

    async def read(self, sql: str, **values: Any) -> list[Row]:
        """A quick look-up that sees every finished write."""

    async def scan(self, sql: str, **values: Any) -> list[Row]:
        """Like `read`, for a query that may be slow. It holds up no write or look-up."""

    async def close(self) -> None: ...


class StoreError(UnavailableError):
    def __init__(self, cause: Exception) -> None:
        self.reason = " ".join(str(cause).split()) or type(cause).__name__
        super().__init__(f"The episode store failed: {self.reason}. It is safe to retry.")


class DamagedStoreError(StoreError):
    """No retry can help."""

    def __init__(self, reason: str) -> None:
        self.reason = reason
        advice = "Its operator must restore it or choose a new --data, and restart the gateway."
        UnavailableError.__init__(self, f"The episode store is damaged: {reason}. {advice}")


def now_ms() -> int:
    return time.time_ns() // 1_000_000

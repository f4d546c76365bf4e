"""How long a request has waited in queues, so that one limit covers all of them."""

from contextvars import ContextVar

WAITED_HEADER = "x-bugyard-waited"
"""In milliseconds."""
waited_s: ContextVar[float | None] = ContextVar("waited_s", default=None)
"""None where each wait has the whole limit, as for the items of a batch."""

"""Exceptions and argument checks."""


class ShiftworkError(Exception):
    """Base class of the scheduler's own errors."""


class NotFoundError(ShiftworkError):
    """No job, worker or series has the given name."""


class DuplicateError(ShiftworkError):
    """The name is already taken."""


class CycleError(ShiftworkError):
    """The jobs of a batch wait for each other."""


class TransitionError(ShiftworkError):
    """The current state does not allow the operation."""


class StaleLeaseError(ShiftworkError):
    """The token does not belong to a live lease."""


def at_least(minimum: int, /, **values: int | None) -> None:
    """Checks arguments against a lower bound.

    Args:
        minimum: The smallest legal value.
        **values: The arguments by name. None is always legal.

    Raises:
        ValueError: If a value is too small.
    """
    for name, value in values.items():
        if value is not None and value < minimum:
            raise ValueError(f"{name} must be at least {minimum}")

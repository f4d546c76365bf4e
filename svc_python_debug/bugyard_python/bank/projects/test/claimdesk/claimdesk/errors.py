"""Error types of all layers."""


class ClaimDeskError(Exception):
    """Base class of the package's errors."""


class ValidationError(ClaimDeskError):
    """A value is invalid in itself."""


class NotFoundError(ClaimDeskError):
    """A referenced record does not exist."""


class ConflictError(ClaimDeskError):
    """A request contradicts the stored records."""


def require(condition: bool, message: str) -> None:
    """Raise a ValidationError unless the condition holds."""
    if not condition:
        raise ValidationError(message)

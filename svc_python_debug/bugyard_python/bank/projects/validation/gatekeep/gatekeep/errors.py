"""The exception tree."""


class GatekeepError(Exception):
    """The root of everything that the package raises."""


class InvalidInput(GatekeepError):
    """An argument is wrong whatever the state of the engine."""


class InvalidName(InvalidInput):
    """A name, path, action or permission is malformed."""


class InvalidValue(InvalidInput):
    """A number or a period is out of range."""


class NotFound(GatekeepError):
    """Something that was named does not exist."""


class UnknownPrincipal(NotFound):
    """No such user or group."""


class UnknownResource(NotFound):
    """No resource at that path."""


class UnknownRole(NotFound):
    """No such role."""


class UnknownGrant(NotFound):
    """No such grant, or no longer."""


class UnknownSession(NotFound):
    """No such session, or no longer."""


class Conflict(GatekeepError):
    """A change does not fit with what is there."""


class AlreadyExists(Conflict):
    """The name or path is taken."""


class CycleDetected(Conflict):
    """Something would end up inside itself."""


class InUse(Conflict):
    """Something else depends on what was to be removed."""


class Refused(GatekeepError):
    """A user may not do what was asked. `reason` says why."""

    def __init__(self, *, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class AccessDenied(Refused):
    """A required permission is lacking."""


class DelegationRefused(Refused):
    """A grant cannot be passed on like that."""


class LoginRefused(Refused):
    """The user cannot have a session."""

"""Everything pinwright raises on purpose."""


class PinwrightError(Exception):
    """Base class, so that a front end needs only one handler."""


class ParseError(PinwrightError):
    """A name, version, range or requirement is malformed."""


class CatalogError(PinwrightError):
    """A release cannot be described, published or found."""


class Unsatisfiable(PinwrightError):
    """No set of releases meets the requirements."""

    def __init__(self, package: str, reasons: tuple[str, ...]) -> None:
        super().__init__(f"no usable release of {package}: {'; '.join(reasons)}")
        self.package = package
        self.reasons = reasons


class GaveUp(PinwrightError):
    """The search ran out of attempts, so a solution may still exist."""


class LockError(PinwrightError):
    """A lock file is damaged or inconsistent."""


class IntegrityError(PinwrightError):
    """A pinned version now has different contents."""


class InstallError(PinwrightError):
    """A plan could not be carried out."""


class TransientError(InstallError):
    """Raised by installers for a download that is worth repeating."""


class WorkspaceError(PinwrightError):
    """A workspace was asked about something it does not have."""

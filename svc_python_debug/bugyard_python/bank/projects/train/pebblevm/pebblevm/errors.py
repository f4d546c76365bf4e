# Everything the package raises on purpose.

from .obj import Val


class PebbleError(Exception):
    """Base of all errors below."""


class AsmError(PebbleError):
    """Bad source text."""

    def __init__(self, line: int, msg: str) -> None:
        super().__init__(f"line {line}: {msg}")
        self.line = line


class LinkError(PebbleError):
    """Names that do not fit together."""


class VerifyError(LinkError):
    """A function that would misuse its operand stack."""


class StateError(PebbleError):
    """A host request that makes no sense right now."""


class StaleRef(PebbleError):
    """A reference to an array that this heap does not hold."""


class OutOfFuel(PebbleError):
    """The call is suspended until it gets more fuel."""


class Trap(PebbleError):
    """A guest exception in flight."""

    def __init__(self, value: Val) -> None:
        self.value = value


class Uncaught(PebbleError):
    """A guest exception that no frame handled."""

    def __init__(self, value: Val, trace: list[tuple[str, int]]) -> None:
        self.value = value
        self.trace = trace

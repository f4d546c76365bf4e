"""Everything the package raises on purpose."""


class PulseError(Exception):
    """Base class."""


class ConfigError(PulseError):
    """A setting, filter, query, rule, route or silence makes no sense."""


class NotFound(PulseError):
    """There is no rule or silence by that name."""


class DeliveryError(PulseError):
    """Raised by a sender to ask for another try later."""


class SampleRejected(PulseError):
    """A sample was not stored. `reason` is one word, good for counting."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

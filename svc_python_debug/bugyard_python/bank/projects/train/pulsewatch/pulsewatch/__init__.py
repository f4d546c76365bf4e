"""An in-memory metrics store with alerting on top."""

from .errors import ConfigError, DeliveryError, NotFound, PulseError, SampleRejected
from .labels import matches, parse_filter, series_name
from .monitor import Monitor
from .notify import Notifier
from .query import Engine
from .rules import RuleSet
from .silences import Silences
from .store import Store
from .units import format_duration, parse_duration

__all__ = [
    "ConfigError",
    "DeliveryError",
    "Engine",
    "Monitor",
    "NotFound",
    "Notifier",
    "PulseError",
    "RuleSet",
    "SampleRejected",
    "Silences",
    "Store",
    "format_duration",
    "matches",
    "parse_duration",
    "parse_filter",
    "series_name",
]

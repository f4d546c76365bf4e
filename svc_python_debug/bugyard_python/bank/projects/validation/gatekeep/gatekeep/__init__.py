"""An access-control engine: who may do what, where, and until when."""

from .audit import Event
from .cache import CacheStats
from .conditions import AllOf, AnyOf, Between, Condition, Facts, Not, OneOf, Same
from .engine import Gatekeeper
from .errors import (
    AccessDenied,
    AlreadyExists,
    Conflict,
    CycleDetected,
    DelegationRefused,
    GatekeepError,
    InUse,
    InvalidInput,
    InvalidName,
    InvalidValue,
    LoginRefused,
    NotFound,
    Refused,
    UnknownGrant,
    UnknownPrincipal,
    UnknownResource,
    UnknownRole,
    UnknownSession,
)
from .grants import Grant
from .policy import Decision

__all__ = [
    "AccessDenied",
    "AllOf",
    "AlreadyExists",
    "AnyOf",
    "Between",
    "CacheStats",
    "Condition",
    "Conflict",
    "CycleDetected",
    "Decision",
    "DelegationRefused",
    "Event",
    "Facts",
    "GatekeepError",
    "Gatekeeper",
    "Grant",
    "InUse",
    "InvalidInput",
    "InvalidName",
    "InvalidValue",
    "LoginRefused",
    "Not",
    "NotFound",
    "OneOf",
    "Refused",
    "Same",
    "UnknownGrant",
    "UnknownPrincipal",
    "UnknownResource",
    "UnknownRole",
    "UnknownSession",
]

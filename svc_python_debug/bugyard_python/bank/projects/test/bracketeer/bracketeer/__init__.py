"""An event-sourced manager for Swiss and knockout tournaments."""

from .errors import (
    ConflictError,
    InvalidError,
    NotFoundError,
    PairingError,
    PhaseError,
    TournamentError,
)
from .reports import audit, crosstable
from .tournament import Tournament

__all__ = [
    "ConflictError",
    "InvalidError",
    "NotFoundError",
    "PairingError",
    "PhaseError",
    "Tournament",
    "TournamentError",
    "audit",
    "crosstable",
]

"""The names that a module's statements bind and use, for this service's rooms."""

from bugyard_shared.sandbox.answers.definitions import (
    DEFINITIONS,
    FUNCTIONS,
    IMPORTS,
    bound_by,
    reached,
    statements,
    walk,
)

__all__ = ["DEFINITIONS", "FUNCTIONS", "IMPORTS", "bound_by", "reached", "statements", "walk"]

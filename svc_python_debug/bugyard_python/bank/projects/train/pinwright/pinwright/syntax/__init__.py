"""The text forms that people type: versions, ranges and requirements."""

from .ranges import Range
from .requirement import Requirement, canonical
from .version import Version

__all__ = ["Range", "Requirement", "Version", "canonical"]

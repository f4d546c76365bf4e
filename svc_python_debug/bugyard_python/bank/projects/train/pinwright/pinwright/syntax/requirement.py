"""Requirements: ``name[(feature, ...)] [range]``."""

import re
from dataclasses import dataclass

from ..errors import ParseError
from .ranges import Range


def canonical(name: str) -> str:
    """The one spelling under which a package or a feature is stored and compared."""
    folded = name.strip().lower().replace("_", "-")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", folded):
        raise ParseError(f"bad name: {name!r}")
    return folded


@dataclass(frozen=True)
class Requirement:
    name: str
    features: tuple[str, ...]
    range: Range

    @classmethod
    def parse(cls, text: str) -> "Requirement":
        match = re.fullmatch(r"([\w-]+)(?:\(([^()]*)\))?(?:\s+(.+))?", text.strip())
        if match is None:
            raise ParseError(f"bad requirement: {text!r}")
        name, listed, versions = match.groups()
        features = {canonical(feature) for feature in listed.split(",")} if listed else set()
        return cls(canonical(name), tuple(sorted(features)), Range.parse(versions or "any"))

    def __str__(self) -> str:
        features = f"({','.join(self.features)})" if self.features else ""
        return f"{self.name}{features} {self.range}"

"""What a publisher says about one version of one package."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .errors import CatalogError
from .syntax import Requirement, Version, canonical


def _requirements(texts: Iterable[str]) -> tuple[Requirement, ...]:
    return tuple(Requirement.parse(text) for text in texts)


@dataclass(frozen=True)
class Release:
    name: str
    version: Version
    needs: tuple[Requirement, ...]
    features: Mapping[str, tuple[Requirement, ...]]
    clashes: tuple[Requirement, ...]
    size: int
    digest: str
    withdrawn: bool = False

    @classmethod
    def of(
        cls,
        name: str,
        version: str,
        needs: Iterable[str] = (),
        *,
        features: Mapping[str, Iterable[str]] | None = None,
        clashes: Iterable[str] = (),
        size: int = 0,
        digest: str | None = None,
    ) -> "Release":
        name = canonical(name)
        parsed = Version.parse(version)
        if size < 0:
            raise CatalogError("size must not be negative")
        if digest is None:
            digest = f"{name}-{parsed}"
        # Lock files separate their fields with spaces.
        if not re.fullmatch(r"\S+", digest):
            raise CatalogError("digest must be one word")
        offered = {canonical(key): _requirements(texts) for key, texts in (features or {}).items()}
        return cls(
            name, parsed, _requirements(needs), offered, _requirements(clashes), size, digest
        )

    def satisfies(self, requirement: Requirement) -> bool:
        return self.version in requirement.range and all(
            feature in self.features for feature in requirement.features
        )

    def objects_to(self, other: "Release") -> bool:
        return any(
            clash.name == other.name and other.version in clash.range for clash in self.clashes
        )

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

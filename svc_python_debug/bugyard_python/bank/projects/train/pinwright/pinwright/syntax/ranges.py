"""Ranges: terms joined by ``&``, and alternatives of those joined by ``|``."""

from dataclasses import dataclass
from typing import Protocol

from ..errors import ParseError
from .version import Version


class Term(Protocol):
    """One comparison against one version."""

    @property
    def bound(self) -> Version: ...

    def admits(self, version: Version) -> bool: ...


@dataclass(frozen=True)
class Exactly:
    bound: Version

    def admits(self, version: Version) -> bool:
        return version == self.bound

    def __str__(self) -> str:
        return f"={self.bound}"


@dataclass(frozen=True)
class Except:
    bound: Version

    def admits(self, version: Version) -> bool:
        return version != self.bound

    def __str__(self) -> str:
        return f"!{self.bound}"


@dataclass(frozen=True)
class AtLeast:
    bound: Version

    def admits(self, version: Version) -> bool:
        return version >= self.bound

    def __str__(self) -> str:
        return f"{self.bound}+"


@dataclass(frozen=True)
class Below:
    bound: Version

    def admits(self, version: Version) -> bool:
        if self.bound.is_preview:
            return version < self.bound
        # Whoever writes <2.0 is avoiding what 2.0 breaks, and its previews break the same things.
        return version.numbers < self.bound.numbers

    def __str__(self) -> str:
        return f"<{self.bound}"


@dataclass(frozen=True)
class Compatible:
    bound: Version

    def admits(self, version: Version) -> bool:
        return version >= self.bound and version.family == self.bound.family

    def __str__(self) -> str:
        return f"@{self.bound}"


def _terms(text: str) -> tuple[Term, ...]:
    if text == "any":
        return ()
    if ".." in text:
        low, high = (Version.parse(end) for end in text.split("..", 1))
        if low >= high:
            raise ParseError(f"empty span: {text!r}")
        return (AtLeast(low), Below(high))
    if text.endswith("+"):
        return (AtLeast(Version.parse(text[:-1])),)
    for sign, kind in (("=", Exactly), ("!", Except), ("<", Below), ("@", Compatible)):
        if text.startswith(sign):
            return (kind(Version.parse(text[1:])),)
    # A bare version is refused because people disagree about what it would mean.
    raise ParseError(f"bad range term: {text!r}")


@dataclass(frozen=True)
class Range:
    alternatives: tuple[tuple[Term, ...], ...]

    @classmethod
    def parse(cls, text: str) -> "Range":
        return cls(
            tuple(
                tuple(term for part in alternative.split("&") for term in _terms(part.strip()))
                for alternative in text.split("|")
            )
        )

    @property
    def names_preview(self) -> bool:
        return any(term.bound.is_preview for terms in self.alternatives for term in terms)

    def __contains__(self, version: Version) -> bool:
        return any(all(term.admits(version) for term in terms) for terms in self.alternatives)

    def __str__(self) -> str:
        return " | ".join(" & ".join(map(str, terms)) or "any" for terms in self.alternatives)

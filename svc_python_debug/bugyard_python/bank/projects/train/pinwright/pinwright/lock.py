"""Locks and their text form."""

import zlib
from collections import deque
from dataclasses import dataclass

from .errors import LockError, ParseError
from .syntax import Requirement, Version

_HEADER = "pinwright-lock 1"


@dataclass(frozen=True)
class Pin:
    name: str
    version: Version
    digest: str
    size: int
    features: tuple[str, ...]
    needs: tuple[str, ...]


def _join(words: tuple[str, ...]) -> str:
    return ",".join(words) or "-"


def _split(text: str) -> tuple[str, ...]:
    return () if text == "-" else tuple(text.split(","))


def _write_pin(pin: Pin) -> str:
    lists = f"{_join(pin.features)} {_join(pin.needs)}"
    return f"pin {pin.name} {pin.version} {pin.digest} {pin.size} {lists}"


def _read_pin(text: str) -> Pin:
    name, version, digest, size, features, needs = text.split()
    return Pin(name, Version.parse(version), digest, int(size), _split(features), _split(needs))


def _seal(lines: list[str]) -> str:
    # Taken over lines rather than bytes, so that a checkout may change the line endings.
    checksum = zlib.crc32("\n".join(lines).encode())
    return f"seal {checksum:08x}"


@dataclass(frozen=True)
class Lock:
    wants: tuple[Requirement, ...] = ()
    pins: tuple[Pin, ...] = ()

    def get(self, name: str) -> Pin | None:
        return next((pin for pin in self.pins if pin.name == name), None)

    def versions(self) -> dict[str, str]:
        return {pin.name: str(pin.version) for pin in self.pins}

    def path_to(self, name: str) -> tuple[str, ...]:
        """The shortest chain of needs from a wanted package, or () if there is none."""
        needs = {pin.name: pin.needs for pin in self.pins}
        queue: deque[tuple[str, ...]] = deque((want.name,) for want in self.wants)
        while queue:
            path = queue.popleft()
            if path[-1] == name:
                return path
            # Popping visits each package once, so cycles end.
            queue.extend((*path, need) for need in needs.pop(path[-1], ()))
        return ()

    def dump(self) -> str:
        lines = [_HEADER]
        lines += [f"want {want}" for want in self.wants]
        lines += [_write_pin(pin) for pin in self.pins]
        return "\n".join([*lines, _seal(lines), ""])

    @classmethod
    def parse(cls, text: str) -> "Lock":
        stripped = (line.strip() for line in text.splitlines())
        lines = [line for line in stripped if line and not line.startswith("#")]
        if lines[:1] != [_HEADER]:
            raise LockError("missing header")
        if lines[-1] != _seal(lines[:-1]):
            raise LockError("broken seal")
        wants: list[Requirement] = []
        pins: list[Pin] = []
        for line in lines[1:-1]:
            keyword, _, rest = line.partition(" ")
            try:
                if keyword == "want":
                    wants.append(Requirement.parse(rest))
                elif keyword == "pin":
                    pins.append(_read_pin(rest))
                else:
                    raise LockError(f"bad line: {line}")
            except (ParseError, ValueError) as error:
                raise LockError(f"bad line: {line}") from error
        lock = cls(tuple(wants), tuple(pins))
        lock._check()
        return lock

    def _check(self) -> None:
        names = [pin.name for pin in self.pins]
        for name in names:
            if names.count(name) > 1:
                raise LockError(f"{name} is pinned twice")
        needed = [want.name for want in self.wants]
        needed += [need for pin in self.pins for need in pin.needs]
        for name in needed:
            if name not in names:
                raise LockError(f"{name} is not pinned")

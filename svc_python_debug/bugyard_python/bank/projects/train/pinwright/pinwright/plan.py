"""The steps that turn what is installed into what is locked."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .lock import Pin


@dataclass(frozen=True)
class Step:
    name: str
    before: Pin | None
    after: Pin | None

    @property
    def action(self) -> str:
        if self.before is None:
            return "install"
        if self.after is None:
            return "remove"
        if self.before.version == self.after.version:
            return "rebuild"
        return "upgrade" if self.before.version < self.after.version else "downgrade"

    def inverse(self) -> "Step":
        return Step(self.name, self.after, self.before)

    def __str__(self) -> str:
        ends = [str(pin.version) for pin in (self.before, self.after) if pin is not None]
        return f"{self.action} {self.name} {' -> '.join(dict.fromkeys(ends))}"


@dataclass(frozen=True)
class Plan:
    base: tuple[Pin, ...]
    target: tuple[Pin, ...]
    steps: tuple[Step, ...]

    @property
    def growth(self) -> int:
        """The bytes that the installation gains, negative if it shrinks."""
        return sum(pin.size for pin in self.target) - sum(pin.size for pin in self.base)

    def describe(self) -> list[str]:
        return [str(step) for step in self.steps]


def _build_order(pins: Mapping[str, Pin]) -> list[str]:
    waiting = sorted(pins)
    order = []
    while waiting:
        ready = (name for name in waiting if not any(n in waiting for n in pins[name].needs))
        # A cycle has no right order, so settle for one that is repeatable.
        name = next(ready, waiting[0])
        waiting.remove(name)
        order.append(name)
    return order


def _by_name(pins: Iterable[Pin]) -> dict[str, Pin]:
    return {pin.name: pin for pin in sorted(pins, key=lambda pin: pin.name)}


def make_plan(installed: Iterable[Pin], target: Iterable[Pin]) -> Plan:
    old, new = _by_name(installed), _by_name(target)
    # Removals go first, because a newcomer may clash with what it replaces.
    steps = [Step(name, old[name], None) for name in reversed(_build_order(old)) if name not in new]
    # Packages are compiled against their needs, and that only survives within a family.
    moved = {
        name for name in new if name in old and old[name].version.family != new[name].version.family
    }
    for name in _build_order(new):
        pin = new[name]
        if old.get(name) != pin or moved.intersection(pin.needs):
            steps.append(Step(name, old.get(name), pin))
    return Plan(tuple(old.values()), tuple(new.values()), tuple(steps))

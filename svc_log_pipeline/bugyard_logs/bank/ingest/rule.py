"""One piece of knowledge about a fleet, and writing it into a package."""

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from string import Template
from typing import Any, NamedTuple

from bugyard_logs.bank.ingest.kind import Kind
from bugyard_logs.bank.ingest.names import Names, Record
from bugyard_logs.bank.ingest.scopes import Scope

Files = Mapping[str, str]
Step = Callable[[Iterable[Record]], Iterable[Record]]
_STEPS, _STEPS_END = "STEPS = [\n", "]\n\n\ndef normalise"


class Rule(NamedTuple):
    """A package that lacks it has a fault."""

    kind: Kind
    scope: Scope
    role: str = ""
    """The member of `Names` that is its `$field`, if it has one."""
    n: int = 0

    def field(self, names: Names) -> str:
        return str(getattr(names, self.role)) if self.role else ""

    def fill(self, template: str, names: Names) -> str:
        own = {"field": self.field(names), "scope": self.scope.code(), "where": self.scope.phrase()}
        return Template(template).substitute(names.words(), n=self.n, **own)

    def note(self, names: Names) -> str:
        return self.fill(self.kind.note, names)

    def step(self, names: Names) -> Step:
        """Its step as a function, which changes the records that it is given."""
        return _compiled(self, names)

    def imports(self) -> str:
        return self.kind.imports and f"from datetime import {self.kind.imports}\n"

    def function(self, name: str, names: Names) -> str:
        assert self.kind.step is not None
        body = textwrap.indent(self.fill(self.kind.step[1], names), "    ")
        return f"def {name}(records):\n{body}\n"

    def fits(self, files: Files, names: Names) -> bool:
        """Whether the package has the code that its edits replace."""
        olds = (self.fill(old, names) for old, _ in self.kind.edits)
        return all(any(old in text for text in files.values()) for old in olds)

    def taught(self, files: Files, names: Names) -> Files:
        """The package with this rule. Steps must be taught in the order of their kinds."""
        if self.kind.step and not self.kind.is_misplaced:
            return self.with_step(files, names)
        changed = dict(files)
        for at, (old, new) in enumerate(self.kind.edits):
            path = _holder(changed, old := self.fill(old, names))
            changed[path] = changed[path].replace(old, self.fill(new, names), 1)
            if at == 0 and self.kind.definition:
                changed[path] += f"\n\n{self.fill(self.kind.definition, names)}\n"
        return changed

    def with_step(self, files: Files, names: Names) -> Files:
        """The package with this rule's step: the last, or the first if it is misplaced."""
        text = files[path := _holder(files, _STEPS)]
        name = self._step_name(names)
        while f"def {name}(" in text:
            name += "_too"
        if self.kind.is_misplaced:
            text = text.replace(_STEPS, f"{_STEPS}    {name},\n")
        else:
            text = text.replace(_STEPS_END, f"    {name},\n{_STEPS_END}")
        text = text.replace(_STEPS, f"{self.function(name, names)}\n\n{_STEPS}")
        if self.imports() not in text:
            text = text.replace('"""\n\n', f'"""\n\n{self.imports()}\n', 1)
        return {**files, path: text}

    def _step_name(self, names: Names) -> str:
        assert self.kind.step is not None
        about = [value for _, value in self.scope.equals] * ("$scope" in self.kind.step[1])
        return re.sub(r"\W", "_", "_".join([self.fill(self.kind.step[0], names), *about])).lower()


def in_order(rules: Iterable[Rule]) -> list[Rule]:
    return sorted(rules, key=lambda rule: rule.kind.order)


def teach(files: Files, rules: Iterable[Rule], names: Names) -> Files:
    for rule in in_order(rules):
        files = rule.taught(files, names)
    return files


def _holder(files: Files, text: str) -> str:
    return next(path for path in files if path.endswith(".py") and text in files[path])


@lru_cache(4096)
def _compiled(rule: Rule, names: Names) -> Step:
    namespace: dict[str, Any] = {}
    exec(rule.imports() + rule.function("step", names), namespace)
    step: Step = namespace["step"]
    return step

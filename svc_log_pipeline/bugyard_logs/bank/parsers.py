"""An incident's two parsers, put together from the parser code of its layout and drifts.

The broken one is made from the source alone, so nothing in it can hint at the drift.
"""

import re
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

from bugyard_logs.bank.definitions import Script
from bugyard_logs.bank.incidents import Incident, habit, notation_of
from bugyard_logs.bank.model import Drift, Keyed, Layout

_SIGNATURE = "def parse(line: str) -> dict:"
_PATTERN_WIDTH = 84


def broken_parser(incident: Incident) -> str:
    """The parser from before the drift. Most crash on a bad value; some swallow the error."""
    script, malformed = Script(), _literal(incident.malformed)
    body = _Reader(script, incident, incident.source.layout, (), "LINE").body(malformed)
    if habit((True, False, False, False), incident.source.name, "swallows"):
        body = f"try:\n{_indent(body)}\nexcept (KeyError, ValueError):\n    return {malformed}"
    script.add("parse", f"{_SIGNATURE}\n{_indent(body)}")
    return script.text()


def reference_parser(incident: Incident) -> str:
    script = Script()
    readers = {"parse_line": _Reader(script, incident, incident.source.layout, incident.drifts)}
    if incident.newcomer:
        readers["parse_other"] = _Reader(script, incident, incident.newcomer, (), "OTHER_LINE")
    for name, reader in readers.items():
        script.add(name, f"def {name}(line: str) -> dict | None:\n{_indent(reader.body('None'))}")
    text = "line"
    for drift in sorted(incident.drifts, key=lambda drift: -drift.depth):
        text = _call(script, drift.undo, text)
    script.require("suppress", "contextlib")
    guard = "with suppress(AttributeError, KeyError, TypeError, ValueError):"
    tries = [f"{guard}\n    if record := {r}({text}):\n        return record" for r in readers]
    body = "\n".join([*tries, f"return {_literal(incident.malformed)}"])
    script.add("parse", f"{_SIGNATURE}\n{_indent(body)}")
    return script.text()


class _Reader:
    """Writes the statements that turn a line of one layout into the output."""

    def __init__(
        self,
        script: Script,
        incident: Incident,
        layout: Layout,
        drifts: Sequence[Drift],
        pattern_name: str = "LINE",
    ) -> None:
        self._script, self._layout, self._drifts = script, layout, drifts
        self._outputs, self._pattern_name = incident.outputs, pattern_name
        cut = next((layout.roles.index(d.role) for d in drifts if d.cut), len(layout.roles))
        self._losable = layout.roles[cut:]

    def body(self, rejection: str) -> str:
        lines = [f"fields = {self._split()}", "if fields is None:", f"    return {rejection}"]
        if self._layout.unpack:
            parts = _call(self._script, self._layout.unpack, _lookup(self._layout.header))
            lines.append(f"fields.update({parts})")
        entries = [
            f'    "{key}": {self._output(role)},' for role, (key, _) in self._outputs.items()
        ]
        return "\n".join([*lines, "return {", *entries, "}"])

    def _split(self) -> str:
        syntax = self._layout.syntax
        if isinstance(syntax, re.Pattern):
            self._script.require("re")
            pattern = _pattern_literal(_loosened(syntax.pattern, self._drifts))
            self._script.add(self._pattern_name, f"{self._pattern_name} = re.compile({pattern})")
            return f"{self._pattern_name}.fullmatch(line)"
        split = syntax.split if isinstance(syntax, Keyed) else syntax
        return _call(self._script, next((d.split for d in self._drifts if d.split), split), "line")

    def _output(self, role: str) -> str:
        if role not in self._layout.roles:
            return "None"
        key = self._layout.keys.get(role, role)
        notation = notation_of(self._layout, role)
        written = _lookup(key, notation.optional and isinstance(self._layout.syntax, Keyed))
        usual = self._value(role, notation.read, written)
        branches = self._branches(role, key, written)
        if not branches:
            return usual
        lines = [f"if {test}:\n    return {value}" for test, value in branches]
        body = _indent("\n".join([*lines, f"return {usual}"]))
        self._script.add(f"read_{role}", f"def read_{role}(fields):\n{body}")
        return f"read_{role}(fields)"

    def _branches(self, role: str, key: str, written: str) -> list[tuple[str, str]]:
        """The tests that recognise a drifted value, each with the expression that reads it."""
        branches = [(f'"{_outer(key)}" not in fields', "None")] * (role in self._losable)
        for drift in (drift for drift in self._drifts if drift.role == role):
            new = drift.notation or notation_of(self._layout, role)
            if drift.key:
                value = self._value(role, new.read, _lookup(drift.key))
                branches.insert(0, (f'"{_outer(drift.key)}" in fields', value))
            elif new.shape:
                self._script.require("re")
                test = f"re.fullmatch({_raw(new.shape)}, str({written}))"
                branches.append((test, self._value(role, new.read, written)))
        return branches

    def _value(self, role: str, read: Callable[[Any], Any] | None, written: str) -> str:
        finish = self._outputs[role][1].finish
        return _call(self._script, finish, _call(self._script, read, written))


def _call(script: Script, function: Callable[..., Any] | None, argument: str) -> str:
    return f"{script.use(function)}({argument})" if function else argument


def _outer(key: str) -> str:
    return key.partition("/")[0]


def _lookup(key: str, optional: bool = False) -> str:
    if optional:
        return f'fields.get("{key}")'
    return "fields" + "".join(f'["{part}"]' for part in key.split("/"))


def _loosened(pattern: str, drifts: Sequence[Drift]) -> str:
    for drift in drifts:
        if drift.notation and drift.notation.shape:
            group = f"(?P<{drift.role}>"
            pattern = pattern.replace(group, f"{group}{drift.notation.shape}|")
        pattern += drift.pattern_tail
    return pattern


def _pattern_literal(pattern: str) -> str:
    lines = [""]
    for piece in re.split(r"(?<= )(?=[(\"]|\\[\[S])", pattern):
        if len(lines[-1]) + len(piece) > _PATTERN_WIDTH:
            lines.append("")
        lines[-1] += piece
    return "\n" + "".join(f"    {_raw(line)}\n" for line in lines if line)


def _raw(pattern: str) -> str:
    return f"r'{pattern}'" if '"' in pattern else f'r"{pattern}"'


def _literal(value: object) -> str:
    return repr(value).replace("'", '"')


def _indent(text: str) -> str:
    return textwrap.indent(text, "    ")

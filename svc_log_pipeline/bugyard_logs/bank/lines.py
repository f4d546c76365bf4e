"""Drawing a record, and then writing its line. The truth is the record; no parser is run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from bugyard_logs.bank.incidents import Incident, notation_of
from bugyard_logs.bank.model import Drift, Keyed, Layout
from bugyard_logs.bank.problem import Case
from bugyard_logs.bank.roles import ROLES
from bugyard_logs.bank.scene import Scene

_CUT = "~CUT~"


class LineWriter:
    """Writes an incident's lines under some of its drifts."""

    def __init__(self, incident: Incident, drifts: Sequence[Drift] = ()) -> None:
        self.layout = _drifted(incident.source.layout, drifts)
        self.notations = {role: notation_of(self.layout, role) for role in self.layout.roles}
        self._plan = [(r, ROLES[r].draw, n.fit, n.write) for r, n in self.notations.items()]
        self._outputs = [(key, role, form.expect) for role, (key, form) in incident.outputs.items()]
        edits = [(d.depth, d.edit) for d in drifts if d.edit]
        self._edits = [edit for _, edit in sorted(edits, key=lambda it: it[0])]
        self._cut = next((drift.role for drift in drifts if drift.cut), None)
        self.join = _joiner(self.layout)

    def draw(self, scene: Scene) -> tuple[dict[str, Any], dict[str, Any]]:
        """A new record, and each of its values as it is written."""
        scene.tick()
        record, written = {}, {}
        for role, draw, fit, write in self._plan:
            value = record[role] = fit(draw(scene), scene) if fit else draw(scene)
            written[role] = write(value) if write else value
        return record, written

    def case(self, scene: Scene) -> Case:
        record, written = self.draw(scene)
        if self._cut:
            line = self.cut_short(written, self._cut, scene)
            for role in self.layout.roles[self.layout.roles.index(self._cut) :]:
                del record[role]
        else:
            line = self.join(written)
        for edit in self._edits:
            line = edit(line, scene)
        expected = {
            key: expect(record[role]) if expect and role in record else record.get(role)
            for key, role, expect in self._outputs
        }
        return Case(line, expected)

    def cut_short(self, written: dict[str, Any], role: str, scene: Scene) -> str:
        """The line up to somewhere inside the text of `role`."""
        text = str(written[role])
        at = scene.number(1, max(len(text) - 2, 1))
        return self.join(written | {role: text[:at] + _CUT + text[at:]}).partition(_CUT)[0]


def _drifted(layout: Layout, drifts: Sequence[Drift]) -> Layout:
    layout = next((drift.layout for drift in drifts if drift.layout), layout)
    for drift in drifts:
        if drift.notation:
            layout = replace(layout, notations={**layout.notations, drift.role: drift.notation})
        if drift.key:
            old, entries = layout.keys[drift.role], layout.entries.items()
            layout = replace(layout, template={drift.key if k == old else k: v for k, v in entries})
    return layout


def _joiner(layout: Layout) -> Callable[[dict[str, Any]], str]:
    if not isinstance(layout.syntax, Keyed):
        return str(layout.template).format_map
    role_at, join = {key: role for role, key in layout.keys.items()}, layout.syntax.join
    entries = [(key, role_at.get(key), text) for key, text in layout.entries.items()]

    def pairs(written: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        for key, role, text in entries:
            if role is None:
                yield key, text.format_map(written) if isinstance(text, str) else text
            elif written[role] is not None:
                yield key, written[role]

    return lambda written: join(dict(pairs(written)))


def drifted_variants(incident: Incident) -> list[tuple[Drift, ...]]:
    """Each drift alone, and then as many together as can happen to one line."""
    drifts = incident.drifts
    on_newcomer = tuple(drift for drift in drifts if drift.layout or drift.depth > 0)
    on_original = tuple(drift for drift in drifts if not drift.layout)
    together = max(on_newcomer, on_original, key=len)
    return [(drift,) for drift in drifts] + [together] * (len(together) > 1)

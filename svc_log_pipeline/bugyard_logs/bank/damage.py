"""Malformed lines. Each kind comes with the rule in `output_spec` that condemns it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from bugyard_logs.bank.incidents import Incident, habit
from bugyard_logs.bank.lines import LineWriter
from bugyard_logs.bank.notations import ids
from bugyard_logs.bank.scene import Scene
from bugyard_logs.tasks import ACCESS, APP, TRACES
from bugyard_shared.seeding import stable_hash

_CLOCK = re.compile(r"\d\d(?=:\d\d:\d\d(?![:\d]))")
_STRAY = {
    ACCESS: (
        "upstream timed out while reading {noun} {n}",
        "logrotate: reopened {noun}.log after {n} lines",
        "worker process {n} exited on signal 9",
    ),
    APP: (
        "    at {noun}.Worker.run(Worker.java:{n})",
        "goroutine {n} [running]:",
        '  File "{noun}.py", line {n}, in handle',
    ),
    TRACES: ("exporter queue is full, dropped {n} spans", "--- {noun} collector restart {n} ---"),
}


@dataclass(frozen=True)
class Damage:
    rule: str
    """Completes "A line is malformed if"."""
    write: Callable[[Scene], str]


def damages(incident: Incident) -> list[Damage]:
    """The kinds of malformed line in an incident: cut, stray, and one or two with a bad value."""
    writer, task_id = LineWriter(incident), incident.format.task_id
    stray = habit(_STRAY[task_id], incident.problem_id, "stray")
    bad_values = sorted(
        _bad_values(incident, writer), key=lambda it: stable_hash(incident.problem_id, it.rule)
    )
    return [
        _cut(incident, writer),
        Damage(
            "it is not a record at all",
            lambda scene: stray.format(noun=scene.pick(scene.nouns), n=scene.number(10, 9999)),
        ),
        *bad_values[: 2 if task_id == TRACES else 1],
    ]


def _cut(incident: Incident, writer: LineWriter) -> Damage:
    """The cut is early enough to take required values with it, so it is never in doubt."""
    task_id, later = incident.format.task_id, writer.layout.roles[1:]

    def write(scene: Scene) -> str:
        written = writer.draw(scene)[1]
        early = next(r for r in later if isinstance(written[r], str) and len(written[r]) > 2)
        role = {ACCESS: "path", TRACES: "trace_id"}.get(task_id, early)
        return writer.cut_short(written, role, scene)

    where = "before its ids are complete" if task_id == TRACES else "so that values are missing"
    return Damage(f"it is cut off {where}", write)


def _bad_values(incident: Incident, writer: LineWriter) -> Iterator[Damage]:
    def damage(role: str, rule: str, spoil: Callable[[Any, Scene], Any]) -> Damage:
        def write(scene: Scene) -> str:
            written = writer.draw(scene)[1]
            return writer.join(written | {role: spoil(written[role], scene)})

        return Damage(rule, write)

    if incident.format.task_id == TRACES:
        for role, digits in (("trace_id", 32), ("span_id", 16)):
            name, zero = role.replace("_", " "), (writer.notations[role].write or str)("0" * digits)
            yield damage(role, f"its {name} is zero", _always(zero))
            yield damage(role, f"its {name} holds a character that cannot be in it", _misspell)
        if writer.notations["trace_id"] is ids.TRACE_ID:
            yield damage("trace_id", "its trace id is too long", lambda id_, s: id_ + s.hex(3))
        return
    if "status" in incident.outputs:
        yield damage("status", "its status is not a number", _always("???"))
    if "level" in incident.outputs:
        yield damage("level", "its level is unreadable", _always("???"))
    if _CLOCK.search(str((writer.notations["time"].write or str)(0))):
        yield damage("time", "its time of day does not exist", _past_midnight)


def _always(value: object) -> Callable[[Any, Scene], Any]:
    return lambda _, __: value


def _misspell(written: object, scene: Scene) -> str:
    text, at = str(written), scene.number(3, 9)
    return text[:at] + scene.pick("gkqz") + text[at + 1 :]


def _past_midnight(written: str, scene: Scene) -> str:
    return _CLOCK.sub(str(scene.number(25, 39)), written, count=1)

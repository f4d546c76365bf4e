"""A DELETE removes records whose removal was asked for, but refused."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record
from bugyard_sql.authoring.pipelines.sketch import Sketch, Step


def shape(sketch: Sketch, right: bool) -> None:
    approved = " WHERE {decision} = 'approved'" * right
    sql = f"DELETE FROM {{feed}}\nWHERE {{id}} IN (SELECT {{id}} FROM {{voids}}{approved})"
    sketch.loads.append(Step("apply_{voids}", sql))


def spoil(record: Record, turn: int, rng: Random) -> None:
    record.add("feed", **record.row() | {"id": record.id + 1})
    record.add("voids", id=record.id + 1, decision="approved")
    record.add("voids", id=record.id, decision=("refused", "pending", None)[turn % 3])


FAULT = Quirk(
    name="unapproved_void",
    shape=shape,
    spoil=spoil,
    note="`{voids}` lists requests to strike {a_record}s out. Only those whose `{decision}` is "
    "'approved' take effect.",
    names={"voids": "void_requests|disputes", "decision": "decision|outcome"},
    columns={"voids": [Column("id", "INTEGER"), Column("decision", "TEXT")]},
)

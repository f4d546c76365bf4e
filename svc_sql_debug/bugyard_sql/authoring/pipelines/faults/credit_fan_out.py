"""Credits are joined before they are summed, so a record with two counts twice."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    summed = "(\n  SELECT {id}, sum({credit}) AS {credit}\n  FROM {credits}\n  GROUP BY {id}\n)"
    sketch.joins.append(f"LEFT JOIN {summed if right else '{credits}'} AS k ON k.{{id}} = r.{{id}}")
    sketch.joined["credit"] = "coalesce(k.{credit}, 0)"


def spoil(record: Record, turn: int, rng: Random) -> None:
    first, second = rng.randint(20, 200), rng.randint(20, 200)
    for credit in ((first, second), (first, first), (first, second, second), (first,))[turn % 4]:
        record.add("credits", id=record.id, credit=credit)
        record.credit += credit


FAULT = Quirk(
    name="credit_fan_out",
    shape=shape,
    spoil=spoil,
    note="Every row of `{credits}` comes off its {a_record}'s amount, after all rules. One "
    "{a_record} can have several, and they can be equal.",
    names={"credits": "credit_notes|deductions", "credit": "credited|deducted"},
    columns={"credits": [Column("id", "INTEGER"), Column("credit", "INTEGER")]},
)

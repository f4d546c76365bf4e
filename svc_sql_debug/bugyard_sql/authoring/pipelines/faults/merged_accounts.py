"""Records that are booked to a closed account stay with it."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    if right:
        sketch.owner_joins.append(f"JOIN {{accounts}} AS m ON m.{{account}} = {sketch.owner}")
        sketch.owner = "coalesce(m.{successor}, m.{account})"


def spoil(record: Record, turn: int, rng: Random) -> None:
    closed = record.raw["account"] = record.id
    record.add(
        "accounts", **record.account.row() | {"account": closed}, successor=record.account.id
    )


FAULT = Quirk(
    name="merged_accounts",
    shape=shape,
    spoil=spoil,
    note="Where a row of `{accounts}` has a `{successor}`, its {a_record}s belong to that "
    "{a_account}, which never has one itself.",
    names={"successor": "merged_into|successor_id"},
    columns={"accounts": [Column("successor", "INTEGER")]},
)

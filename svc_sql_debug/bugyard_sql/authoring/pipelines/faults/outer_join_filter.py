"""A filter on the optional side of a join drops the records that fail it."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record
from bugyard_sql.authoring.pipelines.sketch import Sketch


def shape(sketch: Sketch, right: bool) -> None:
    accepted = "q.{accepted} = 1"
    join = "LEFT JOIN {quotes} AS q ON q.{id} = r.{id}"
    sketch.joins.append(f"{join} AND {accepted}" if right else join)
    if not right:
        sketch.joined_filters.append(f"({accepted} OR q.{{id}} IS NULL)")
    sketch.joined["price"] = f"coalesce(q.{{quoted}}, {sketch.joined['price']})"


def spoil(record: Record, turn: int, rng: Random) -> None:
    quoted, accepted = record.price - rng.randint(10, 90), turn % 4 == 0
    record.add("quotes", id=record.id, quoted=quoted, accepted=int(accepted))
    if accepted:
        record.price = quoted


FAULT = Quirk(
    name="outer_join_filter",
    shape=shape,
    spoil=spoil,
    note="`{quotes}` has at most one row for each {a_record}. If it was accepted, its `{quoted}` "
    "is the price. Otherwise the usual price applies.",
    names={
        "quotes": "quotes|special_prices",
        "quoted": "quoted_price|special_price",
        "accepted": "accepted|is_agreed",
    },
    columns={
        "quotes": [
            Column("id", "INTEGER"),
            Column("quoted", "INTEGER"),
            Column("accepted", "INTEGER", "1 or 0"),
        ]
    },
)

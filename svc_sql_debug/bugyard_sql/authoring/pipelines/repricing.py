"""What the quirks of a price history share."""

from datetime import timedelta
from random import Random

from bugyard_sql.authoring.pipelines.records import Column, Record
from bugyard_sql.authoring.pipelines.sketch import Sketch

NOTE = (
    "`{items}` has today's prices, and `{history}` the earlier ones. An earlier price holds from "
    "the day `{since}` up to, but not on, the day `{until}`. The price of the {a_record}'s own "
    "day applies."
)
NAMES = {
    "history": "price_history|former_prices",
    "since": "valid_from|effective_on",
    "until": "valid_to|replaced_on",
}
COLUMNS = {
    "history": [
        Column("item", "TEXT"),
        Column("price", "INTEGER"),
        Column("since", "TEXT"),
        Column("until", "TEXT"),
    ]
}
ON_ITS_DAY = "\n  AND date(r.{at}) >= h.{since}\n  AND date(r.{at}) < h.{until}"


def join_history(sketch: Sketch, dates: str) -> None:
    sketch.joins.append(f"LEFT JOIN {{history}} AS h\n  ON h.{{item}} = r.{{item}}{dates}")
    sketch.joined["price"] = f"coalesce(h.{{price}}, {sketch.joined['price']})"


def reprice(record: Record, changes: list[int], rng: Random) -> None:
    """Give the record an item of its own, whose price changed so many days from the record's."""
    record.item = record.item._replace(code=f"{record.item.code[:-3]}{record.id}")
    record.add("items", **record.item.row())
    price = record.item.price
    for start, end in reversed(list(zip([-400, *changes], changes, strict=False))):
        price -= rng.randint(7, 30)
        since, until = (str(record.at.date() + timedelta(days)) for days in (start, end))
        record.add("history", item=record.item.code, price=price, since=since, until=until)
        if start <= 0 < end:
            record.price = price

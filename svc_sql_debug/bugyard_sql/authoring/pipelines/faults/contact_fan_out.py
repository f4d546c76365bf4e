"""A join to a table with several rows for an account repeats its records."""

from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import Column, Record, Tables
from bugyard_sql.authoring.pipelines.sketch import Sketch


def finish(tables: Tables) -> None:
    for row in tables["accounts"]:
        email = f"office{row['account']}@example.org"
        tables["contacts"].append({"account": row["account"], "email": email, "primary": 1})


def shape(sketch: Sketch, right: bool) -> None:
    primary = " AND c.{primary} = 1" * right
    sketch.joins.append(f"JOIN {{contacts}} AS c ON c.{{account}} = a.{{account}}{primary}")
    sketch.joined["email"] = "c.{email}"


def spoil(record: Record, turn: int, rng: Random) -> None:
    record.add("contacts", account=record.account.id, email=f"desk{record.id}@example.org")


FAULT = Quirk(
    name="contact_fan_out",
    shape=shape,
    spoil=spoil,
    note="Each {a_account} has one main contact in `{contacts}`, and may have others. No "
    "{a_record} counts twice for that.",
    names={
        "contacts": "contacts|address_book",
        "email": "email|contact_email",
        "primary": "is_primary|is_main",
    },
    columns={
        "contacts": [
            Column("account", "INTEGER"),
            Column("email", "TEXT"),
            Column("primary", "INTEGER", "1 for the main contact", 0),
        ]
    },
    finish=finish,
)

"""A locale that puts commas in numbers, so that their lines do not parse."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage, after_splitting
from bugyard_logs.bank.ingest.names import Record


def _rewrite(lines: list[str], records: list[Record], drift: Drifting) -> list[str]:
    key, written = drift.field, drift.format.written
    return [
        line.replace(written(key, record[key]), written(key, f"{record[key]:,}"))
        for line, record in zip(lines, records, strict=True)
    ]


KIND = Kind(
    Stage.LINES,
    7,
    summary="A number is written with thousands separators.",
    note="Lines $where may write `$field` with commas, as in `1,250`.",
    edits=after_splitting('fields["$field"] = str(fields.get("$field", 0)).replace(",", "")'),
    numbers={"amount": (0,), "duration": (0,)},
    shapes=FLEET_SHAPES,
    rewrite=_rewrite,
    may_be_known=True,
)

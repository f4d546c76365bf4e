"""A release that gave a quantity another key, so that the parser's default is used."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage, after_splitting
from bugyard_logs.bank.ingest.names import Record


def _rewrite(lines: list[str], records: list[Record], drift: Drifting) -> list[str]:
    old, new = (drift.format.pair % (key, "") for key in (drift.field, f"{drift.field}_v2"))
    return [line.replace(drift.format.gap + old, drift.format.gap + new) for line in lines]


KIND = Kind(
    Stage.LINES,
    6,
    summary="A quantity has another key.",
    note="Lines $where may call `$field` by the name `${field}_v2`.",
    edits=after_splitting(
        'if "${field}_v2" in fields:\n    fields["$field"] = fields["${field}_v2"]'
    ),
    numbers={"amount": (0,), "duration": (0,)},
    shapes=FLEET_SHAPES,
    rewrite=_rewrite,
    may_be_known=True,
)

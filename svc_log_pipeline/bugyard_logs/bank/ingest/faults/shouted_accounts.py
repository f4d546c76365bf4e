"""A source that writes accounts in capitals, which splits their rows."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage
from bugyard_logs.bank.ingest.names import Record

_LOWER = """for record in records:
    record["$account"] = record["$account"].lower()
    yield record"""


def _distort(records: list[Record], drift: Drifting) -> None:
    for record in records:
        record[drift.names.account] = record[drift.names.account].upper()


KIND = Kind(
    Stage.RECORDS,
    3,
    summary="The `$account` is spelled in another case.",
    note="Lines $where may write the `$account` in capitals. The counters use lower case.",
    step=("lower_$account", _LOWER),
    shapes=FLEET_SHAPES,
    distort=_distort,
    may_be_known=True,
)

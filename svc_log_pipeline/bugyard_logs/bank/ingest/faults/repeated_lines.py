"""A shipper that delivers some lines twice."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage, one_in
from bugyard_logs.bank.ingest.names import Record

_DROP = """seen = set()
for record in records:
    key = record["id"]
    if key not in seen:
        seen.add(key)
        yield record"""


def _rewrite(lines: list[str], records: list[Record], drift: Drifting) -> list[str]:
    pairs = zip(lines, records, strict=True)
    return [f"{line}\n{line}" if one_in(3, record) else line for line, record in pairs]


KIND = Kind(
    Stage.RECORDS,
    1,
    summary="A line is delivered twice, and counts once.",
    note="A line may be delivered twice, and counts once.",
    step=("drop_repeats", _DROP),
    shapes=FLEET_SHAPES,
    rewrite=_rewrite,
    may_be_known=True,
)

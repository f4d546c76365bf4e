"""Workers that moved into containers, whose runtime puts its own header on each line."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage, before_joining
from bugyard_logs.bank.ingest.names import Record

_STRIP = """def strip_headers(lines):
    for line in lines:
        yield line.rpartition(" stdout F ")[2]"""


def _rewrite(lines: list[str], records: list[Record], drift: Drifting) -> list[str]:
    stamps = (record["time"].isoformat()[:19] for record in records)
    return [f"{stamp}Z stdout F {line}" for stamp, line in zip(stamps, lines, strict=True)]


KIND = Kind(
    Stage.LINES,
    5,
    summary="A container runtime's header comes before a line.",
    note="Lines $where may start with a container runtime's header, which ends in ` stdout F `. "
    "What follows it is an ordinary line.",
    edits=before_joining("strip_headers"),
    definition=_STRIP,
    shapes=FLEET_SHAPES,
    rewrite=_rewrite,
    may_be_known=True,
)

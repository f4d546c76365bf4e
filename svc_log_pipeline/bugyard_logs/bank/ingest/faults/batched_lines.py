"""A forwarder that sends two events as one message, whose line end syslog escapes."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage, before_joining
from bugyard_logs.bank.ingest.names import Record

_SPLIT = """def split_batches(lines):
    for line in lines:
        yield from line.split("#012")"""


def _rewrite(lines: list[str], records: list[Record], drift: Drifting) -> list[str]:
    written = list(lines)
    for at in range(0, len(lines) - 1, 4):
        written[at : at + 2] = f"{lines[at]}#012{lines[at + 1]}", ""
    return written


KIND = Kind(
    Stage.LINES,
    4,
    summary="One line holds several $events.",
    note="A line $where may hold several $events, with `#012` between them.",
    edits=before_joining("split_batches"),
    definition=_SPLIT,
    shapes=FLEET_SHAPES,
    rewrite=_rewrite,
    may_be_known=True,
)

"""Workers that write a line in two parts, between which another's parts come."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage, before_joining
from bugyard_logs.bank.ingest.names import Record

_REASSEMBLE = """def reassemble(lines):
    started = {}
    for line in lines:
        mark, _, text = line.partition(" ")
        if not mark.startswith("@"):
            yield line
        elif mark.endswith(":1"):
            started[mark[:-2]] = text
        else:
            yield started.pop(mark[:-2], "") + text"""


def _rewrite(lines: list[str], records: list[Record], drift: Drifting) -> list[str]:
    written = list(lines)
    for at in range(0, len(lines) - 1, 2):
        pair = [(f"w{it % 97:02}", lines[it]) for it in (at, at + 1)]
        written[at] = "\n".join(f"@{tag}:1 {line[:100]}" for tag, line in pair)
        written[at + 1] = "\n".join(f"@{tag}:2 {line[100:]}" for tag, line in pair)
    return written


KIND = Kind(
    Stage.LINES,
    3,
    summary="Lines are cut into tagged parts, which are interleaved.",
    note="Lines $where may be cut in two: `@TAG:1 ` starts the first part, and `@TAG:2 ` the "
    "second, which need not be the next line. The two texts join with nothing between them.",
    edits=before_joining("reassemble"),
    definition=_REASSEMBLE,
    shapes=FLEET_SHAPES,
    rewrite=_rewrite,
    may_be_known=True,
)

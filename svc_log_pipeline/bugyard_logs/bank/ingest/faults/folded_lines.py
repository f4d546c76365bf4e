"""A shipper that folds long lines with a backslash."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Drifting, Kind, Stage, before_joining
from bugyard_logs.bank.ingest.names import Record

_UNFOLD = r"""def unfold(lines):
    start = ""
    for line in lines:
        if line.endswith("\\"):
            start += line[:-1]
        else:
            yield start + line
            start = ""
""".rstrip()


def _rewrite(lines: list[str], records: list[Record], drift: Drifting) -> list[str]:
    return [f"{line[:120]}\\\n{line[120:]}" for line in lines]


KIND = Kind(
    Stage.LINES,
    2,
    summary="A line is folded in two.",
    note="Lines $where may be folded: one that ends in a backslash goes on in the next line. "
    "The backslash and the line end are not part of it.",
    edits=before_joining("unfold"),
    definition=_UNFOLD,
    shapes=FLEET_SHAPES,
    rewrite=_rewrite,
    may_be_known=True,
)

"""Lines that were rotated into a file which the reader passes over."""

from bugyard_logs.bank.ingest.kind import Kind, Stage

KIND = Kind(
    Stage.LINES,
    1,
    summary="Older lines are in a rotated file.",
    note="A file that ends in `.log.1` holds a host's older lines, which count like any others.",
    edits=[('name.endswith(".log")', 'name.endswith((".log", ".log.1"))')],
    shapes=["host until"],
    suffix=".1",
    may_be_known=True,
)

"""A busy source that logs one event in several."""

from bugyard_logs.bank.ingest.kind import FLEET_SHAPES, Kind, Stage

_REPEAT = """for record in records:
    yield record
    if $scope:
        yield from [{**record$no_meter}] * ($n - 1)"""

KIND = Kind(
    Stage.RULES,
    16,
    summary="Its source is sampled: the line counts N times$meter_once.",
    note="Lines $where are a sample: each counts $n times$meter_once.",
    step=("weigh_sample", _REPEAT),
    numbers={"": (2, 3, 4, 5, 8, 10)},
    shapes=FLEET_SHAPES[2:],
)

"""A record comes to at least so much."""

from bugyard_sql.authoring.pipelines.kinds import RuleKind, Stage

FAULT = RuleKind(
    name="minimum",
    summary="Sets a minimum for the amount: a multiple of 250, from 1000 to 6000.",
    stage=Stage.FLOORED,
    values=range(1000, 6001, 250),
    apply=lambda amount, least, _: max(amount, least),
    sql=lambda least: f"max({{so_far}}, {least})",
    words=lambda least: f"the minimum is {least}",
    most=3,
    strongest_first=-1,
)

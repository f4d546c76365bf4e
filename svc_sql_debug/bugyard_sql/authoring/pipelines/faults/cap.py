"""A record comes to at most so much."""

from bugyard_sql.authoring.pipelines.kinds import RuleKind, Stage

FAULT = RuleKind(
    name="cap",
    summary="Caps the amount: at a multiple of 500, from 2000 to 12000.",
    stage=Stage.CAPPED,
    values=range(2000, 12001, 500),
    apply=lambda amount, most, _: min(amount, most),
    sql=lambda most: f"min({{so_far}}, {most})",
    words=lambda most: f"the cap is {most}",
    most=3,
)

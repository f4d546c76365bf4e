"""A percentage that comes after fees, minimums and caps, and so includes them."""

from bugyard_sql.authoring.pipelines.kinds import RuleKind, Stage, divided

FAULT = RuleKind(
    name="levy",
    summary="Adds a levy: a whole percentage of the amount so far, from 5 to 25, without its "
    "fraction. At most one rule does.",
    stage=Stage.LEVIED,
    values=range(5, 26),
    apply=lambda amount, percent, _: divided(amount * (100 + percent), 100),
    sql=lambda percent: f"{{so_far}} * {100 + percent} / 100",
    words=lambda percent: f"add a levy of {percent}% of the amount so far",
    level=5,
    most=1,
)

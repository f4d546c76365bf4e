"""An amount is cut to a round figure."""

from bugyard_sql.authoring.pipelines.kinds import RuleKind, Stage, divided

FAULT = RuleKind(
    name="round_figure",
    summary="Rounds the amount towards zero, to a multiple of 100, 500 or 1000. At most one rule "
    "does.",
    stage=Stage.ROUNDED,
    values=(100, 500, 1000),
    apply=lambda amount, step, _: divided(amount, step) * step,
    sql=lambda step: f"{{so_far}} / {step} * {step}",
    words=lambda step: f"round towards zero, to a multiple of {step}",
    level=4,
    most=1,
)

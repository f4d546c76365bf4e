"""A premium or discount on the base amount."""

from bugyard_sql.authoring.pipelines.kinds import RuleKind, Stage, both_signs, divided

FAULT = RuleKind(
    name="percentage",
    summary="Adds or takes off a whole percentage of the base amount, from 4 to 30, without its "
    "fraction.",
    stage=Stage.ADJUSTED,
    values=both_signs(range(4, 31)),
    apply=lambda amount, percent, facts: amount + divided(facts["base"] * percent, 100),
    sql=lambda percent: f"{'-' * (percent < 0)}{{base}} * {abs(percent)} / 100",
    words=lambda percent: (
        f"{'add' if percent > 0 else 'take off'} {abs(percent)}% of the base amount"
    ),
    weight=4,
)

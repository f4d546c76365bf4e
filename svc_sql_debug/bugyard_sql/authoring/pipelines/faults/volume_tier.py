"""Units beyond a threshold are at half price."""

from bugyard_sql.authoring.pipelines.kinds import RuleKind, Stage

FAULT = RuleKind(
    name="volume_tier",
    summary="Takes off half of (the price times the units beyond the first N), for N from 2 to 6.",
    stage=Stage.ADJUSTED,
    values=range(2, 7),
    apply=lambda amount, full, facts: (
        amount - max(facts["quantity"] - full, 0) * facts["price"] // 2
    ),
    sql=lambda full: f"-max({{quantity}} - {full}, 0) * {{price}} / 2",
    words=lambda full: f"take off half of (the price times the units beyond the first {full})",
    level=4,
    most=2,
)

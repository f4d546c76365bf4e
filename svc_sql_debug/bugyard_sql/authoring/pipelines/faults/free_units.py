"""The first units of a record are free."""

from bugyard_sql.authoring.pipelines.kinds import RuleKind, Stage

FAULT = RuleKind(
    name="free_units",
    summary="Takes off the price of the first 1, 2 or 3 units, or of all if there are fewer.",
    stage=Stage.ADJUSTED,
    values=range(1, 4),
    apply=lambda amount, free, facts: amount - min(facts["quantity"], free) * facts["price"],
    sql=lambda free: f"-min({{quantity}}, {free}) * {{price}}",
    words=lambda free: f"take off the price for each unit, up to {free}",
    level=3,
    most=2,
)

"""Some records come to nothing."""

from bugyard_sql.authoring.pipelines.kinds import RuleKind, Stage

FAULT = RuleKind(
    name="waiver",
    summary="Waives the amount, which becomes 0.",
    stage=Stage.WAIVED,
    values=(0,),
    apply=lambda amount, value, facts: 0,
    sql=str,
    words=lambda _: "the amount is waived, and becomes 0",
    most=2,
    weight=1,
)

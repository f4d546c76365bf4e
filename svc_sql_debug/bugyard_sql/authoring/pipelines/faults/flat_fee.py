"""A fixed surcharge or rebate."""

from bugyard_sql.authoring.pipelines.kinds import RuleKind, Stage, both_signs

FAULT = RuleKind(
    name="flat_fee",
    summary="Adds or takes off a fixed amount: a multiple of 25, from 100 to 900.",
    stage=Stage.ADJUSTED,
    values=both_signs(range(100, 901, 25)),
    apply=lambda amount, fee, _: amount + fee,
    sql=str,
    words=lambda fee: f"{'add' if fee > 0 else 'take off'} {abs(fee)}",
    weight=4,
)

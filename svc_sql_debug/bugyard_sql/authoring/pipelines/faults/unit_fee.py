"""A surcharge or rebate for each unit."""

from bugyard_sql.authoring.pipelines.kinds import RuleKind, Stage, both_signs

FAULT = RuleKind(
    name="unit_fee",
    summary="Adds or takes off so much times `{quantity}`: a multiple of 5, from 20 to 120.",
    stage=Stage.ADJUSTED,
    values=both_signs(range(20, 121, 5)),
    apply=lambda amount, fee, facts: amount + fee * facts["quantity"],
    sql=lambda fee: f"{fee} * {{quantity}}",
    words=lambda fee: f"{'add' if fee > 0 else 'take off'} {abs(fee)} times `{{quantity}}`",
    weight=3,
)

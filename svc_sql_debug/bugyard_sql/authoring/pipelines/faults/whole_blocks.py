"""Units are sold in blocks, and a block that is begun counts in full."""

from bugyard_sql.authoring.pipelines.kinds import RuleKind, Stage

FAULT = RuleKind(
    name="whole_blocks",
    summary="Adds the price of the units that would bring `{quantity}` up to a multiple of N, for "
    "N from 2 to 5.",
    stage=Stage.ADJUSTED,
    values=range(2, 6),
    apply=lambda amount, block, facts: amount + -facts["quantity"] % block * facts["price"],
    sql=lambda block: f"({block} - {{quantity}} % {block}) % {block} * {{price}}",
    words=lambda block: f"add the price of the units that would make a multiple of {block}",
    level=4,
    most=2,
)

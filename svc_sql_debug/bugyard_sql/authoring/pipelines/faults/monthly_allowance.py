"""The first units of an account's month are free: a running total."""

from bugyard_sql.authoring.pipelines.kinds import RuleKind, Stage
from bugyard_sql.authoring.pipelines.records import Facts


def apply(amount: int, allowance: int, facts: Facts) -> int:
    left = allowance - (facts["running"] - facts["quantity"])
    return int(amount - max(min(facts["quantity"], left), 0) * facts["price"])


FAULT = RuleKind(
    name="monthly_allowance",
    summary="Takes off the price of those units that are among the {a_account}'s first 10, 15, 20 "
    "or 25 of the month. All of its {a_record}s use that allowance up, in the order of time.",
    stage=Stage.ADJUSTED,
    values=range(10, 26, 5),
    apply=apply,
    sql=lambda units: (
        f"-max(min({{quantity}}, {units} - {{running}} + {{quantity}}), 0) * {{price}}"
    ),
    words=lambda units: (
        f"take off the price of those units that are among the first {units} of "
        "all that the {a_account} has in the month"
    ),
    level=5,
    most=2,
)

"""The built-in tasks, and the hint for each category of bug."""

from enum import StrEnum

from bugyard_shared.contract import TaskInfo
from bugyard_shared.interpreter import with_python

LOGIC, ALGORITHM, OPTIMIZE = "fix_logic_bug", "fix_algorithm_bug", "optimize_and_fix"
VERSION = "2"
TESTS_WEIGHT, QUALITY_WEIGHT, BONUS_WEIGHT = 0.7, 0.3, 0.1


class Category(StrEnum):
    """The kinds of bug, each of which has its hint."""

    WRONG_OPERATOR = "wrong_operator"
    OFF_BY_ONE = "off_by_one"
    MISSING_EDGE_CASE = "missing_edge_case"
    TYPE_ERROR = "type_error"
    WRONG_RETURN = "wrong_return"
    RECURSION = "recursion"
    WRONG_VARIABLE = "wrong_variable"
    PERFORMANCE = "performance"


HINTS: dict[str, str] = {
    Category.WRONG_OPERATOR: "Check each comparison, operator and condition against the text.",
    Category.OFF_BY_ONE: "Something is off by one. Check ranges, indexes, slices and counts.",
    Category.MISSING_EDGE_CASE: "A case that the specification covers is not handled.",
    Category.TYPE_ERROR: "A value has the wrong type. Check conversions, division and containers.",
    Category.WRONG_RETURN: "A function returns the wrong thing, or returns at the wrong time.",
    Category.RECURSION: "Check the base cases, and what each recursive call gets and gives back.",
    Category.WRONG_VARIABLE: (
        "Follow the state: a wrong variable is used, or one is shared, stale or updated at the "
        "wrong time."
    ),
    Category.PERFORMANCE: (
        "The code repeats work that a better algorithm or data structure avoids. Work from the "
        "specification, so that its bugs do not carry over."
    ),
}


def task_info(task_id: str, description: str, pack_digest: str | None = None) -> TaskInfo:
    return TaskInfo(
        task_id=task_id,
        domain="python",
        description=description,
        scoring=(
            f"{TESTS_WEIGHT} × hidden tests passed + {QUALITY_WEIGHT} × code quality (paid only "
            f"when all pass). The shaped reward adds {BONUS_WEIGHT} × the rise in pass rate."
        ),
        max_steps=3,
        version=with_python(f"{VERSION}+{pack_digest}" if pack_digest else VERSION),
        bonus_weight=BONUS_WEIGHT,
        pack=pack_digest is not None,
    )


BUILT_IN = (
    task_info(LOGIC, "Fix a bug in everyday Python: money, dates, text, state."),
    task_info(ALGORITHM, "Fix an algorithm. Hard problems have two bugs, one masking the other."),
    task_info(OPTIMIZE, "Fix the bugs in a slow function, and make it fast on a large input."),
)

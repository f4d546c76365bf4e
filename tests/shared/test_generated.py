import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugyard_shared.errors import NotFoundError
from bugyard_shared.generated import NUMBERS, Address, list_generated
from bugyard_shared.selection import ProblemIndex
from bugyard_shared.workspace.problem import workspace_task

THEMES = {"train": ["a", "b", "c"], "validation": ["d"], "test": ["e", "f"]}
TASK = workspace_task("endless", "any", "A task.", "1", (), generated=True)
INDEX = ProblemIndex([TASK], list_generated("endless", THEMES))


@given(seed=st.integers(0, 2**40), level=st.integers(1, 8))
def test_a_seed_reaches_every_number_and_its_entry_names_the_right_theme(seed, level):
    problem = INDEX.draw(INDEX.require("endless", "train", level=level), None, seed)
    assert problem.problem_id == f"endless/train-{level}-{seed % NUMBERS}"
    assert (problem.level, problem.source) == (level, Address.of(problem.problem_id).theme(THEMES))


@pytest.mark.parametrize(
    "name", ["train-9-1", "train-1-01", f"train-1-{2**31}", "dev-1-1", "test-1-٣"]
)
def test_an_id_outside_the_form_says_what_the_form_is(name):
    with pytest.raises(NotFoundError, match="SPLIT-LEVEL-N"):
        INDEX.problem(f"endless/{name}")


def test_a_request_that_names_no_task_gets_no_workspace():
    assert INDEX.matching(split="train") == [] and len(INDEX.in_workspaces("train")) == 1600

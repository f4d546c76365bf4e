"""The bodies of `GET /tasks`, of `POST /prompts` and of OpenEnv's Task API."""

from pydantic import BaseModel, Field

from bugyard_gateway.wire import Name, Position
from bugyard_shared.contract import Difficulty, ProblemInfo, Split, TaskInfo

ANSWERED, IN_WORKSPACES = "bugyard", "bugyard-workspace"
"""The Task API's environments: the tasks with one answer, and those with a workspace."""
MAX_PROMPTS = 256


class TaskEntry(TaskInfo):
    splits: dict[Split, int] = Field(description="Problems in each split.")
    difficulties: dict[Difficulty, int] = Field(description="Problems of each difficulty it has.")
    categories: dict[str, int] = Field(description="Problems in each category it has.")
    levels: dict[int, int] = Field(default_factory=dict, description="Problems of each level.")


class TaskList(BaseModel):
    tasks: list[TaskEntry]
    complete: bool = Field(description="False while a service has never answered.")


class PromptRequest(BaseModel):
    problem_ids: list[Name] = Field(max_length=MAX_PROMPTS)
    hints: bool = True
    max_calls: Position | None = Field(None, ge=0, description="As in a reset.")


class PromptList(BaseModel):
    prompts: list[str]


class SplitRequest(BaseModel):
    split: Split


class IndexRequest(SplitRequest):
    index: Position


class RangeRequest(SplitRequest):
    start: int | None = None
    stop: int | None = None


class ProblemEntry(ProblemInfo):
    """OpenEnv calls a problem a task. Pass its `problem_id` to a reset."""

    index: int


class ProblemList(BaseModel):
    tasks: list[ProblemEntry]
    env_name: str = ANSWERED


class OneProblem(BaseModel):
    task: ProblemEntry


class ProblemCount(BaseModel):
    num_tasks: int

"""The service's projects: `fix_project` and the project packs."""

from collections.abc import Sequence
from functools import lru_cache

from bugyard_python.bank import shelf
from bugyard_python.bank.project import ProblemRecord
from bugyard_python.bank.shelf import Shelved
from bugyard_python.workspace.bench import Bench
from bugyard_python.workspace.building import Compiler
from bugyard_python.workspace.problem import ProjectProblem
from bugyard_python.workspace.tools import TOOLS
from bugyard_shared.contract import Difficulty, ProblemInfo, TaskInfo
from bugyard_shared.interpreter import with_python
from bugyard_shared.packs import Pack
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.workspace.problem import workspace_task

FIX_PROJECT, VERSION = "fix_project", "1"
_DESCRIPTION = "Find and fix the bugs in a package of several modules, from its tests or reports."
_DIFFICULTIES: dict[int, Difficulty] = {1: "easy", 2: "easy", 3: "medium", 4: "hard", 5: "hard"}
_PROJECTS_KEPT, _PROBLEMS_KEPT = 48, 128


class Projects:
    def __init__(self, sandbox: Sandbox, packs: Sequence[Pack]) -> None:
        self.tasks: list[TaskInfo] = []
        self.infos: list[ProblemInfo] = []
        self._places: dict[str, tuple[Shelved, int]] = {}
        self._compiler = Compiler(sandbox)
        self._bench = lru_cache(_PROJECTS_KEPT)(self._open)
        self.problem = lru_cache(_PROBLEMS_KEPT)(self._build)
        if built_in := list(shelf.built_in()):
            self._add(FIX_PROJECT, _DESCRIPTION, VERSION, built_in)
        for pack in packs:
            about, version = "Fix the bugs in an imported package.", f"{VERSION}+{pack.digest}"
            self._add(pack.name, about, version, [shelf.in_pack(pack)], pack=True)

    def __contains__(self, problem_id: str) -> bool:
        return problem_id in self._places

    def _add(
        self, task_id: str, about: str, version: str, held: list[Shelved], *, pack: bool = False
    ) -> None:
        self.tasks.append(
            workspace_task(task_id, "python", about, with_python(version), TOOLS, pack=pack)
        )
        for project in held:
            for position, record in enumerate(project.problems):
                self._places[record["problem_id"]] = project, position
                info = ProblemInfo(
                    problem_id=record["problem_id"],
                    task_id=task_id,
                    split=project.split,
                    difficulty=_DIFFICULTIES[record["level"]],
                    category=None,
                    source=project.name,
                    level=record["level"],
                )
                self.infos.append(info)

    def _open(self, project: Shelved) -> Bench:
        return Bench(*project.load(), self._compiler)

    def _build(self, problem_id: str) -> ProjectProblem:
        project, position = self._places[problem_id]
        record = ProblemRecord.model_validate(project.problems[position])
        return ProjectProblem(self._bench(project), record)

"""The built-in domains, opened in this process for the commands that need no server."""

from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from pathlib import Path

from bugyard_shared.domain import Auditor, DomainSpec
from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import load_packs
from bugyard_shared.selection import ProblemIndex
from bugyard_shared.service import Service
from bugyard_shared.settings import SandboxSettings

PACKAGES = {"python": "bugyard_python", "sql": "bugyard_sql", "logs": "bugyard_logs"}
PACK_KINDS = {domain: domain for domain in PACKAGES} | {"project": "python", "pipeline": "sql"}
"""The domain that serves each kind of pack."""


def spec_of(domain: str) -> DomainSpec:
    spec: DomainSpec = import_module(f"{PACKAGES[domain]}.domain").SPEC
    return spec


def auditor_of(service: Service) -> Auditor:
    module = import_module(f"{PACKAGES[service.spec.name]}.auditing.auditor")
    auditor: Auditor = module.auditor_for(service.domain)
    return auditor


def check_packs(packs: Path | None) -> None:
    """Raise BadInputError for a pack that is broken or that no service would serve."""
    for pack in load_packs(packs):
        if pack.kind not in PACK_KINDS:
            raise BadInputError(f"The pack {pack.folder} has the unknown kind '{pack.kind}'.")


class Bank:
    """Several services as one catalogue. A sandbox starts when it is first needed."""

    def __init__(self, services: Iterable[Service]) -> None:
        self.services = list(services)
        self._owners = {task: service for service in self.services for task in service.index.tasks}
        self.index = ProblemIndex(
            (task for service in self.services for task in service.index.tasks.values()),
            (problem for service in self.services for problem in service.index.problems.values()),
        )

    def service(self, task_id: str) -> Service:
        return self._owners[task_id]

    async def solution(self, problem_id: str) -> str:
        """A reply that solves the problem."""
        task_id = self.index.problem(problem_id).task_id
        return await self.service(task_id).domain.solution(problem_id)


def load_bank(packs: Path | None = None, settings: SandboxSettings | None = None) -> Bank:
    """Every built-in problem, and those of the packs in `packs`. Use `open_bank` to run any."""
    check_packs(packs)
    settings = settings or SandboxSettings.load()
    return Bank(Service(spec_of(domain), settings, packs) for domain in PACKAGES)


@asynccontextmanager
async def open_bank(
    packs: Path | None = None, settings: SandboxSettings | None = None
) -> AsyncIterator[Bank]:
    """The bank, with whichever sandboxes it starts stopped afterwards."""
    bank = load_bank(packs, settings)
    async with AsyncExitStack() as stack:
        for service in bank.services:
            stack.push_async_exit(service.sandbox)
        yield bank

"""Workspace episodes while processes are killed at random."""

import asyncio
import random
import re
import uuid
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any, NamedTuple

import aiohttp
import psutil

from benchmarks.rig import Result, Rig
from benchmarks.scale import FLAT
from bugyard.domains import open_bank
from bugyard.export import choose
from bugyard_shared.contract import task_of
from bugyard_shared.workspace.problem import WorkspaceDomain

# For each task, a file that it lets be written, and how a comment starts there.
_NOTES = {
    "fix_project": ("notes.py", "#"),
    "fix_pipeline": ("models/notes.sql", "--"),
    "fix_ingest": ("notes.py", "#"),
}
_PROBLEMS_EACH, _PLAYERS = 4, 6
_PAUSE_S, _SERVER_SHARE = 2.0, 0.25
_RETRY_S, _PATIENCE_S = 0.2, 180
_END = "end of notes"


class Case(NamedTuple):
    problem_id: str
    fix: dict[str, str]
    """The arguments of the one `edit` that solves it."""


@dataclass
class Players:
    url: str
    http: aiohttp.ClientSession
    counts: Counter[str] = field(default_factory=Counter)

    async def post(self, path: str, body: dict[str, Any]) -> Any:
        """Send it until it is answered, as a trainer would."""
        async with asyncio.timeout(_PATIENCE_S):
            while True:
                with suppress(aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
                    async with self.http.post(self.url + path, json=body) as response:
                        if response.status != 503:
                            response.raise_for_status()
                            return await response.json()
                self.counts["retries"] += 1
                await asyncio.sleep(_RETRY_S)

    async def play(self, case: Case, *, right: bool) -> None:
        """Ten calls. The reward rests on an edit in the middle, and the notes on three more."""
        session = (await self.post("/reset", {"problem_id": case.problem_id}))["session_id"]

        async def call(tool: str, **arguments: str) -> Any:
            action = {"action_type": "tool", "tool": tool, "arguments": arguments}
            ids = {"session_id": session, "request_id": uuid.uuid4().hex}
            return await self.post("/step", {"action": action} | ids)

        notes = [uuid.uuid4().hex for _ in range(3)]
        path, mark = _NOTES[task_of(case.problem_id)]
        await call("edit", path=path, old="", new=f"{mark} {notes[0]}\n{mark} {_END}\n")
        await call("view", path=".")
        await call("edit", path=path, old=_END, new=f"{notes[1]}\n{mark} {_END}")
        await call("search", pattern="total")
        await (call("edit", **case.fix) if right else call("view", path=case.fix["path"]))
        await call("edit", path=path, old=_END, new=f"{notes[2]}\n{mark} {_END}")
        await call("test")
        await call("view", path=case.fix["path"])
        seen = (await call("view", path=path))["observation"]
        self.counts["lost"] += re.findall(r"[0-9a-f]{32}", seen["feedback"]) != notes
        self.counts["wrong"] += (await call("submit"))["reward"] != float(right)

    async def play_all(self, cases: Iterator[tuple[Case, bool]], count: int) -> None:
        async def work(pending: Iterator[tuple[Case, bool]]) -> None:
            for case, right in pending:
                await self.play(case, right=right)

        pending = islice(cases, count)
        await asyncio.gather(*(work(pending) for _ in range(_PLAYERS)))


async def _cases(rig: Rig) -> list[Case]:
    """Problems of level 1 whose solution is one hunk, and so one edit."""
    cases: list[Case] = []
    async with open_bank() as bank:
        for task in _NOTES:
            domain, found = bank.service(task).domain, list[Case]()
            assert isinstance(domain, WorkspaceDomain)
            ids = (it.problem_id for it in choose(bank.index, task, seed=0) if it.level == 1)
            while len(found) < rig.scaled(_PROBLEMS_EACH):
                fix = _as_edit(await bank.solution(problem_id := next(ids)))
                files = (await domain.workspace(problem_id)).start.base
                if fix and files.get(fix["path"], "").count(fix["old"]) == 1:
                    found.append(Case(problem_id, fix))
            cases += found
    return cases


def _as_edit(patch: str) -> dict[str, str] | None:
    head, *hunks = re.split(r"(?m)^@@.*\n", patch)
    if len(hunks) != 1:
        return None
    lines = hunks[0].splitlines()
    old, new = (
        "\n".join(line[1:] for line in lines if line.startswith((" ", sign))) for sign in "-+"
    )
    return {"path": re.findall(r"(?m)^\+\+\+ b/(.*)", head)[0], "old": old, "new": new}


async def _kill_for_ever(rig: Rig, counts: Counter[str], server_share: float) -> None:
    rng = random.Random(counts.total())
    while True:
        await asyncio.sleep(rng.uniform(0, 2 * _PAUSE_S))
        kind = "servers" if rng.random() < server_share else "sandboxes"
        with suppress(psutil.NoSuchProcess):
            servers = rig.supervisor.children()
            if victims := servers if kind == "servers" else _below(servers):
                rng.choice(victims).kill()
                counts[kind] += 1


def _below(servers: Sequence[psutil.Process]) -> list[psutil.Process]:
    """The fork servers, and the children that are at work."""
    forks = [fork for server in servers for fork in server.children()]
    children = (child for fork in forks for child in fork.children())
    return forks + [child for child in children if child.status() == psutil.STATUS_RUNNING]


async def kills(rig: Rig) -> AsyncIterator[Result]:
    """The servers are spared in the first half, since a restart would hide a leak."""
    total, cases = rig.scaled(2000), await _cases(rig)
    pending = cycle((case, right) for right in (True, False) for case in cases)
    stretches = ((total // 10, 0.0), (total // 2 - total // 10, 0.0), (total // 2, _SERVER_SHARE))
    marks = []
    async with aiohttp.ClientSession() as http:
        players = Players(rig.url, http)
        for count, server_share in stretches:
            async with asyncio.TaskGroup() as group:
                killer = group.create_task(_kill_for_ever(rig, players.counts, server_share))
                await players.play_all(pending, count)
                killer.cancel()
            await players.play_all(pending, len(cases))  # So that every fork server is up again.
            marks.append(rig.footprint().pss_mb)
    counts = players.counts
    yield Result(
        f"{total:,} workspace episodes of ten calls, with {counts['servers']} servers and "
        f"{counts['sandboxes']} sandbox processes killed",
        f"{counts['lost']} with a lost edit, {counts['wrong']} wrong rewards; "
        f"{counts['retries']} requests sent again",
        "none lost or wrong",
        counts["servers"] > 0 and not (counts["lost"] or counts["wrong"]),
    )
    yield Result(
        "Memory after a tenth, half and all of those (MB)",
        ", ".join(f"{mark:.0f}" for mark in marks),
        "flat (15%)",
        max(marks) <= marks[0] * FLAT,
    )

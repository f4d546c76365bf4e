"""Runs the benchmark, and prints its results as a Markdown table."""

import argparse
import asyncio
import resource
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import uvloop

from benchmarks import incidents, killing, projects, rows, scale, speed
from benchmarks.job import Job
from benchmarks.rig import Result, Rig, running
from benchmarks.workload import TASKS, jobs_for
from bugyard.domains import open_bank
from bugyard.tables import markdown_table

Section = Callable[[Rig], AsyncIterator[Result]]

# In this order, since `rest` and `sessions` need memory that nothing has used yet, `steps` needs
# unseen problems, and `soak` a store that is still small.
SECTIONS: dict[str, Section] = {
    "rest": scale.rest,
    "steps": speed.steps,
    "rows": rows.rows,
    "sessions": scale.open_sessions,
    "flood": scale.flood,
    "soak": scale.soak,
    "throughput": speed.throughput,
    "sharing": speed.sharing,
    "projects": projects.speed,
    "generating": incidents.resets,
    "stall": incidents.stall,
    "kills": killing.kills,
}
# Each gets servers of its own, since growth would hide in the memory that others have freed.
APART: dict[str, Section] = {"workspaces": projects.open_workspaces, "generated": incidents.memory}
_PROBLEMS = 600  # More than a service caches, so every group meets its problem cold.


async def _load_jobs(count: int) -> dict[str, list[Job]]:
    async with open_bank() as bank:
        return {domain: await jobs_for(bank, domain, count) for domain in TASKS}


async def _measure(rig: Rig, sections: list[Section]) -> list[Result]:
    results = []
    for section in sections:
        async for result in section(rig):
            print(f"{result.measure}: {result.measured}", file=sys.stderr)
            results.append(result)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    names = [*SECTIONS, *APART]
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--scale", type=float, default=1.0, help="below 1, shrinks every count")
    parser.add_argument("--packs", type=Path, help="project packs, whose tests it runs unconfined")
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    jobs = asyncio.run(_load_jobs(max(int(_PROBLEMS * arguments.scale), 2)))
    results: list[Result] = []
    together = [section for name, section in SECTIONS.items() if name in arguments.only]
    apart = [[section] for name, section in APART.items() if name in arguments.only]
    for sections in filter(None, [together, *apart]):
        with running(jobs, arguments.packs, arguments.scale) as rig:
            results += uvloop.run(_measure(rig, sections))
    met = {True: "yes", False: "**no**", None: ""}
    table = [
        {"Measure": r.measure, "Measured": r.measured, "Target": r.target, "Met": met[r.met]}
        for r in results
    ]
    print(markdown_table(table))


if __name__ == "__main__":
    main()

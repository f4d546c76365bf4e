"""Memory, many sessions, long runs and floods."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from statistics import median

from benchmarks.client import Session, episodes_per_second, sessions
from benchmarks.job import Job
from benchmarks.rig import Result, Rig
from benchmarks.workload import in_groups

FLAT = 1.15
_SETTLE_S = 0.5


async def rest(rig: Rig) -> AsyncIterator[Result]:
    seconds, pss_mb = rig.start_seconds, rig.footprint().pss_mb
    yield Result("From `bugyard serve` to ready", f"{seconds:.1f} s", "5 s", seconds <= 5)
    yield Result("All processes at rest (PSS)", f"{pss_mb:.0f} MB", "under 450 MB", pss_mb < 450)


async def open_sessions(rig: Rig) -> AsyncIterator[Result]:
    """Every session starts an episode and holds it. Then they all submit at the same moment."""
    count, before = rig.scaled(4096), rig.footprint()
    jobs = list(islice(in_groups(rig.jobs["python"]), count))
    async with sessions(rig.url, count) as players:
        pairs = list(zip(players, jobs, strict=True))
        await asyncio.gather(*(p.call("reset", problem_id=job.problem_id) for p, job in pairs))
        each_kb = (rig.footprint().pss_mb - before.pss_mb) * 1000 / count
        results = await asyncio.gather(*(p.play(job) for p, job in pairs), return_exceptions=True)
    errors = sum(isinstance(result, Exception) for result in results)
    measured = f"{each_kb:.0f} KB each; {errors} errors when all submit at once"
    met = each_kb < 100 and not errors
    yield Result(f"{count:,} open sessions", measured, "under 100 KB, no errors", met)


async def flood(rig: Rig) -> AsyncIterator[Result]:
    """32 sessions send endless loops to the Python service while the other domains are timed."""

    async def loop_for_ever(session: Session, job: Job) -> None:
        endless = replace(job, wrong=f"def {job.name}(*_):\n    while True: pass")
        while not calm.is_set():
            await session.call("reset", problem_id=job.problem_id)
            with suppress(RuntimeError):  # The flooded domain itself may refuse.
                await session.call("step", content=endless.submission(right=False))

    usual = {domain: await median_step(rig, domain) for domain in ("sql", "logs")}
    calm = asyncio.Event()
    async with sessions(rig.url, rig.scaled(32)) as flooders:
        loops = asyncio.gather(*(loop_for_ever(s, rig.jobs["python"][0]) for s in flooders))
        await asyncio.sleep(_SETTLE_S)
        ratios = {domain: await median_step(rig, domain) / usual[domain] for domain in usual}
        calm.set()
        await loops
    for domain, ratio in ratios.items():
        measure = f"Step in {domain} while Python is flooded with endless loops"
        yield Result(measure, f"{ratio:.1f} times the usual", "3 at most", ratio <= 3)


async def soak(rig: Rig) -> AsyncIterator[Result]:
    """Compare the stack after a tenth of a long run, and after all of it."""
    total, jobs = rig.scaled(100_000), in_groups(rig.jobs["python"])
    marks = []
    for count in (total // 10, total - total // 10):
        await episodes_per_second(rig.url, jobs, 16, count)
        await asyncio.sleep(_SETTLE_S)
        marks.append((*rig.footprint(), 1000 * await median_step(rig, "python")))
    names = ("memory (MB)", "descriptors", "processes", "step (ms)")
    for name, early, late in zip(names, *marks, strict=True):
        measure = f"From {total // 10:,} to {total:,} episodes: {name}"
        yield Result(measure, f"{early:.4g} to {late:.4g}", "flat (15%)", late <= early * FLAT)


async def median_step(rig: Rig, domain: str, count: int = 400) -> float:
    jobs = islice(in_groups(rig.jobs[domain]), rig.scaled(count))
    async with sessions(rig.url) as [session]:
        return median([await session.play(job) for job in jobs])

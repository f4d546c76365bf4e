"""Generated problems: their first reset, later calls, memory, and what generating costs others."""

import asyncio
from collections.abc import AsyncIterator
from itertools import count
from statistics import median

from benchmarks.client import Session, sessions
from benchmarks.rig import Result, Rig, milliseconds
from benchmarks.scale import FLAT, median_step
from bugyard_shared.generated import LEVELS, LISTED

_TASKS = ("fix_pipeline", "fix_ingest")
_MOST_STEPS = {1: 10, 8: 500}
_unseen = count(LISTED)


async def _reset_unseen(session: Session, task: str, level: int) -> float:
    return await session.timed("reset", task_id=task, level=level, seed=next(_unseen))


async def resets(rig: Rig) -> AsyncIterator[Result]:
    async with sessions(rig.url) as [session]:
        for task in _TASKS:
            await _reset_unseen(session, task, 1)
            for level, most in _MOST_STEPS.items():
                firsts, laters = [], []
                for _ in range(rig.scaled(15)):
                    firsts.append(await _reset_unseen(session, task, level))
                    laters.append(await session.use("view", path="README.md"))
                step, first, later = (
                    await median_step(rig, "python", 80),
                    median(firsts),
                    median(laters),
                )
                measured = f"{first / step:.1f} Python steps: {milliseconds(first)}"
                measure = f"First reset of `{task}`, level {level}"
                yield Result(measure, measured, f"under {most}", first / step < most)
            measured = f"{later / first:.2%} of its first reset: {milliseconds(later)}"
            yield Result(
                f"A later `view` of `{task}`, level 8", measured, "under 5%", later < first / 20
            )


async def stall(rig: Rig) -> AsyncIterator[Result]:
    """Two sessions reset hard problems without a pause, while their service's steps are timed."""

    async def generate(session: Session, task: str) -> None:
        while not calm.is_set():
            await _reset_unseen(session, task, LEVELS[-1])

    for task, domain in zip(_TASKS, ("sql", "logs"), strict=True):
        usual, calm = await median_step(rig, domain, 200), asyncio.Event()
        async with sessions(rig.url, 2) as busy:
            generating = asyncio.gather(*(generate(session, task) for session in busy))
            ratio = await median_step(rig, domain, 200) / usual
            calm.set()
            await generating
        measure = f"Step in {domain} while `{task}` is generated on every CPU"
        yield Result(measure, f"{ratio:.1f} times the usual", "3 at most", ratio <= 3)


async def memory(rig: Rig) -> AsyncIterator[Result]:
    """After half of the problems, of every level in turn, and after all."""
    half = rig.scaled(150)

    async def reset_all(session: Session, task: str, positions: range) -> None:
        for position in positions:
            await _reset_unseen(session, task, LEVELS[position % len(LEVELS)])

    async with sessions(rig.url, 3) as players:
        for task in _TASKS:
            marks = []
            for _ in range(2):
                await asyncio.gather(
                    *(reset_all(p, task, range(at, half, 3)) for at, p in enumerate(players))
                )
                marks.append(rig.footprint().pss_mb)
            early, late = marks
            measure = f"From {half} to {2 * half} problems of `{task}`: memory (MB)"
            yield Result(measure, f"{early:.0f} to {late:.0f}", "flat (15%)", late <= early * FLAT)

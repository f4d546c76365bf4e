"""Latency and throughput. Contenders take turns, and each figure is a median."""

import asyncio
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from statistics import mean, median

from benchmarks.client import episodes_per_second, scores_per_second, sessions
from benchmarks.contenders import in_subprocess
from benchmarks.rig import Result, Rig, milliseconds
from benchmarks.workload import in_groups
from bugyard_shared.settings import available_cpus

ROUNDS = 3
_STEP_TARGETS = {"python": 4, "logs": 3}


async def steps(rig: Rig) -> AsyncIterator[Result]:
    """One session, so nothing queues. It must run first, while the problems are still unseen."""
    times = await _time_steps(rig)
    for domain, target in _STEP_TARGETS.items():
        for kind in ("right", "wrong"):
            ours, theirs = times[domain, kind], times[domain, f"subprocess {kind}"]
            yield Result(
                f"Step with a {kind} answer, {domain}",
                f"{theirs / ours:.1f} times faster than a subprocess: "
                f"{milliseconds(ours)}, {milliseconds(theirs)}",
                f"{target} times",
                theirs / ours >= target,
            )
    for kind in ("right", "wrong"):
        ratio = times["sql", kind] / times["python", kind]
        measured = f"{ratio:.1f} Python steps: {milliseconds(times['sql', kind])}"
        yield Result(f"Step with a {kind} answer, `fix_query`", measured, "2 at most", ratio <= 2)
    for domain in rig.jobs:
        ratio = times[domain, "reset"] / times[domain, "right"]
        measured = f"{ratio:.1f} warm steps: {milliseconds(times[domain, 'reset'])}"
        yield Result(f"Reset of an unseen problem, {domain}", measured, "under 5", ratio < 5)


async def _time_steps(rig: Rig) -> dict[tuple[str, str], float]:
    times = defaultdict(list)
    async with sessions(rig.url) as [session]:
        for position in range(rig.scaled(100)):
            for domain, jobs in rig.jobs.items():
                job = jobs[-1 - position]
                times[domain, "reset"].append(
                    await session.timed("reset", problem_id=job.problem_id)
                )
                await session.play(job)
                for kind, right in (("right", True), ("wrong", False)):
                    times[domain, kind].append(await session.play(job, right=right))
                    if job.cases:
                        start = time.perf_counter()
                        in_subprocess(job, job.submission(right=right))
                        times[domain, f"subprocess {kind}"].append(time.perf_counter() - start)
    return {key: median(values) for key, values in times.items()}


async def throughput(rig: Rig) -> AsyncIterator[Result]:
    rate = await _measure_rates(rig)
    for name, measure, baseline, target in (
        ("python", "Python episodes over `/ws`, 16 sessions", "python baseline", 5),
        ("score", "Submissions through `/score`", "python baseline", 8),
        ("logs", "Log episodes over `/ws`, 16 sessions", "logs baseline", 4),
    ):
        ratio = rate[name] / rate[baseline]
        measured = f"{ratio:.1f} times the baseline: {rate[name]:.0f}/s, {rate[baseline]:.0f}/s"
        yield Result(measure, measured, f"{target} times", ratio >= target)
    share = rate["wide"] / rate["python"]
    measured = f"{share:.0%} of the rate at 16: {rate['wide']:.0f}/s"
    yield Result("Python episodes, 256 busy sessions", measured, "80%", share >= 0.8)
    for name, measure in (
        ("fork", "The limit: a bare fork"),
        ("executor", "OpenEnv's `PyExecutor`"),
    ):
        yield Result(
            f"{measure}, with no server or confinement",
            f"{rate[name] / rate['python baseline']:.1f} times the baseline: {rate[name]:.0f}/s; "
            f"{rate[f'{name} solved']:.0%} of right answers pass",
        )


async def _measure_rates(rig: Rig) -> dict[str, float]:
    rates = defaultdict(list)
    python, logs = in_groups(rig.jobs["python"]), in_groups(rig.jobs["logs"])
    few, many = rig.scaled(256), rig.scaled(1024)
    for _ in range(ROUNDS):
        for domain, jobs in (("python", python), ("logs", logs)):
            baseline = await episodes_per_second(rig.baseline_url, jobs, 16, few)
            rates[f"{domain} baseline"].append(baseline)
            rates[domain].append(await episodes_per_second(rig.url, jobs, 16, many))
        rates["score"].append(await scores_per_second(rig.url, python, many))
        rates["wide"].append(await episodes_per_second(rig.url, python, 256, 2 * many))
        for name in ("fork", "executor"):
            rate, solved = await asyncio.to_thread(_alone, rig, name)
            rates[name].append(rate)
            rates[f"{name} solved"].append(solved)
    return {name: median(values) for name, values in rates.items()}


def _alone(rig: Rig, name: str) -> tuple[float, float]:
    """The rate of one process for each CPU, and the share of their submissions that passed."""
    command = [
        sys.executable,
        "-m",
        "benchmarks.alone",
        name,
        str(rig.jobs_file),
        str(3 * rig.scale),
    ]
    workers = [
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        for _ in range(available_cpus())
    ]
    outputs = [worker.communicate()[0].split() for worker in workers]
    return sum(float(output[-2]) for output in outputs), mean(
        float(output[-1]) for output in outputs
    )

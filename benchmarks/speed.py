"""Latency and throughput. Contenders take turns, and each figure is a median."""

import asyncio
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from itertools import islice
from statistics import mean, median

from benchmarks.client import episodes_per_second, groups_per_second, sessions
from benchmarks.contenders import in_subprocess
from benchmarks.job import Job
from benchmarks.rig import Result, Rig, milliseconds
from benchmarks.workload import GROUP, in_groups
from bugyard_shared.settings import available_cpus

ROUNDS = 3
_STEP_TARGETS: dict[str, dict[str, float]] = {
    "python": {"right": 4, "wrong": 3.2},
    "logs": {"right": 3, "wrong": 3},
}
_ALONE = {
    ("fork", "python"): "The limit for Python: a bare fork",
    ("fork", "logs"): "The limit for logs: a bare fork",
    ("executor", "python"): "OpenEnv's `PyExecutor`",
}


async def steps(rig: Rig) -> AsyncIterator[Result]:
    """One session, so nothing queues. It must run first, while the problems are still unseen."""
    times = await _time_steps(rig)
    for domain, targets in _STEP_TARGETS.items():
        for kind, target in targets.items():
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
        ("python", "Python episodes over `/ws`, 16 sessions", "python baseline", 4),
        ("score", "Submissions through `/score`", "python baseline", 8),
        ("logs", "Log episodes over `/ws`, 16 sessions", "logs baseline", 3),
    ):
        ratio = rate[name] / rate[baseline]
        measured = f"{ratio:.1f} times the baseline: {rate[name]:.0f}/s, {rate[baseline]:.0f}/s"
        yield Result(measure, measured, f"{target} times", ratio >= target)
    share = rate["wide"] / rate["python"]
    measured = f"{share:.0%} of the rate at 16: {rate['wide']:.0f}/s"
    yield Result("Python episodes, 256 busy sessions", measured, "80%", share >= 0.8)
    for (name, domain), measure in _ALONE.items():
        ours = rate[f"{name} {domain}"]
        yield Result(
            f"{measure}, with no server or confinement",
            f"{ours / rate[f'{domain} baseline']:.1f} times the baseline: {ours:.0f}/s; "
            f"{rate[f'{name} {domain} solved']:.0%} of right answers pass",
        )


async def sharing(rig: Rig) -> AsyncIterator[Result]:
    """`/score` on groups of eight that hold two distinct answers, against eight distinct ones."""
    jobs, count = in_groups(rig.jobs["python"]), GROUP * rig.scaled(128)
    rates = defaultdict(list)
    for _ in range(ROUNDS):
        for name, write in (("distinct", _distinct), ("same", _two), ("worded", _two_in_words)):
            groups = [(job, write(job)) for job in islice(jobs, 0, count, GROUP)]
            rates[name].append(await groups_per_second(rig.url, groups) * GROUP)
    distinct = median(rates["distinct"])
    for name, how, target in (("same", "", 3), ("worded", ", in eight wordings", None)):
        rate = median(rates[name])
        yield Result(
            f"`/score` on groups of eight with two distinct answers{how}",
            f"{rate / distinct:.1f} times all distinct: {rate:.0f}/s, {distinct:.0f}/s",
            f"{target} times" if target else "",
            rate / distinct >= target if target else None,
        )


def _distinct(job: Job) -> list[str]:
    return [job.submission() for _ in range(GROUP)]


def _two(job: Job) -> list[str]:
    return [job.submission(), job.submission()] * (GROUP // 2)


def _two_in_words(job: Job) -> list[str]:
    return [f"Fix {at}:\n```python\n{code}```" for at, code in enumerate(_two(job))]


async def _measure_rates(rig: Rig) -> dict[str, float]:
    rates = defaultdict(list)
    python, logs = in_groups(rig.jobs["python"]), in_groups(rig.jobs["logs"])
    few, many = rig.scaled(256), rig.scaled(1024)
    for _ in range(ROUNDS):
        for domain, jobs in (("python", python), ("logs", logs)):
            baseline = await episodes_per_second(rig.baseline_url, jobs, 16, few)
            rates[f"{domain} baseline"].append(baseline)
            rates[domain].append(await episodes_per_second(rig.url, jobs, 16, many))
        singles = [(job, [job.submission()]) for job in islice(python, many)]
        rates["score"].append(await groups_per_second(rig.url, singles))
        rates["wide"].append(await episodes_per_second(rig.url, python, 256, 2 * many))
        for name, domain in _ALONE:
            rate, solved = await asyncio.to_thread(_alone, rig, name, domain)
            rates[f"{name} {domain}"].append(rate)
            rates[f"{name} {domain} solved"].append(solved)
    return {name: median(values) for name, values in rates.items()}


def _alone(rig: Rig, name: str, domain: str) -> tuple[float, float]:
    """The rate of one process for each CPU, and the share of their submissions that passed."""
    command = [
        sys.executable,
        "-m",
        "benchmarks.alone",
        name,
        domain,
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

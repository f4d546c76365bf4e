"""Right answers to `build_waves`."""

from collections import defaultdict
from graphlib import TopologicalSorter
from itertools import chain

Needs = dict[str, list[str]]


def quadratic_index(needs: Needs) -> list[list[str]]:
    jobs = sorted(needs)
    waiting, followers = [0] * len(jobs), defaultdict(list)
    for number, job in enumerate(jobs):
        for need in needs.keys() & needs[job]:
            waiting[number] += 1
            followers[need].append(number)
    waves, ready = [], waiting.count(0)
    while ready:
        wave, number = [], 0
        for _ in range(ready):
            number = waiting.index(0, number)
            waiting[number] = -1
            wave.append(jobs[number])
        ready = 0
        for follower in chain.from_iterable(followers[job] for job in wave):
            waiting[follower] -= 1
            ready += not waiting[follower]
        waves.append(wave)
    if sum(map(len, waves)) < len(jobs):
        raise ValueError("a cycle")
    return waves


def quadratic_in_path(needs: Needs) -> list[list[str]]:
    depths: dict[str, int] = {}
    for job in needs:
        path = [job]
        while path:
            known = [need for need in needs[path[-1]] if need in needs]
            unbuilt = next((need for need in known if need not in depths), None)
            if unbuilt is None:
                depths[path.pop()] = 1 + max(map(depths.__getitem__, known), default=-1)
            elif unbuilt in path:
                raise ValueError("a cycle")
            else:
                path.append(unbuilt)
    waves: list[list[str]] = [[] for _ in set(depths.values())]
    for job in sorted(needs):
        waves[depths[job]].append(job)
    return waves


def efficient_graphlib(needs: Needs) -> list[list[str]]:
    sorter = TopologicalSorter(
        {job: {need for need in needs[job] if need in needs} for job in needs}
    )
    sorter.prepare()
    waves = []
    while sorter.is_active():
        waves.append(sorted(sorter.get_ready()))
        sorter.done(*waves[-1])
    return waves

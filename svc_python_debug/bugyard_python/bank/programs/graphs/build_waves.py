"""Group build jobs into waves that can each run in parallel.

`needs` maps each job to the jobs it waits for, possibly with repeats, in chains that may be
thousands long. A name that is not a key of `needs` is already built and is ignored. Each job goes
in the earliest wave that comes after the waves of all it waits for. Return the waves in order,
each a sorted list of names, or `[]` if there are no jobs. Raises ValueError if jobs wait for each
other in a cycle, or one waits for itself.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def build_waves(needs: dict[str, list[str]]) -> list[list[str]]:
    waiting = dict.fromkeys(needs, 0)
    followers: dict[str, list[str]] = {job: [] for job in needs}
    for job, names in needs.items():
        for name in names:
            if name in needs:
                waiting[job] += 1
                followers[name].append(job)
    waves = []
    ready = [job for job in needs if waiting[job] == 0]
    while ready:
        waves.append(sorted(ready))
        ready = release(ready, followers, waiting)
    if any(waiting.values()):
        raise ValueError("dependency cycle")
    return waves


def release(done: list[str], followers: dict[str, list[str]], waiting: dict[str, int]) -> list[str]:
    freed = []
    for job in done:
        for follower in followers[job]:
            waiting[follower] -= 1
            if waiting[follower] == 0:
                freed.append(follower)
    return freed


def waves_by_rescanning(needs: dict[str, list[str]]) -> list[list[str]]:
    pending = set(needs)
    waves = []
    while len(pending) > 0:
        wave = []
        for job in needs:
            if job in pending and not any(name in pending for name in needs[job]):
                wave.append(job)
        if len(wave) == 0:
            raise ValueError("dependency cycle")
        waves.append(sorted(wave))
        pending -= set(wave)
    return waves


def make_input(rng: Random) -> tuple[Any, ...]:
    names = rng.sample("abcdefgh", rng.choice([0, 1, 3, 4, 5, 5, 6, 6, 7, 7]))
    needs = {
        name: rng.choices([*names[:at], "z"], k=rng.randint(0, 3)) for at, name in enumerate(names)
    }
    if names and rng.random() < 0.24:
        late = names[len(names) // 2 :]
        needs[late[0]].append(rng.choice(late))
    return ({name: needs[name] for name in rng.sample(names, len(names))},)


def make_large_input(rng: Random) -> tuple[Any, ...]:
    # One long chain, listed from its last job, whose first jobs wait for many downloads.
    steps = [f"job{number:05}" for number in range(11_000)]
    downloads = [f"get{number:05}" for number in range(15_000)]
    needs: dict[str, list[str]] = {job: [] for job in [steps[0], *downloads]}
    needs |= {step: steps[at + 1 : at + 2] for at, step in enumerate(steps)}
    for at, download in enumerate(downloads):
        needs[steps[-1 - at // 9 - rng.randrange(3)]].append(download)
    return (needs,)


PROGRAM = Program(
    entry=build_waves,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "{job: [] for job in needs}", "dict.fromkeys(needs, [])"),
        Bug(Category.MISSING_EDGE_CASE, "if any(waiting.values()):", "if needs and not waves:"),
        Bug(Category.TYPE_ERROR, "in followers[job]:", "in set(followers[job]):"),
    ],
    slow=Slow(waves_by_rescanning, make_large_input),
)

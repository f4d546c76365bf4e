"""Simulate a job queue whose workers hold jobs on a lease.

An operation is `(time, action, job)`, in order of time. Before each, every lease whose deadline is
at or before `time` fails, by earliest deadline and then job name. A failed job joins the back of
the queue, or the dead list if it has been taken `max_tries` times since it was put. The actions
give these results:
- `put`: False if the job is queued, leased or dead; else True, and it joins the back.
- `take` ignores `job`: it leases the front job until `time + lease` and gives its name, or None if
  the queue is empty.
- `ack`: whether the job is leased; if so it is finished and forgotten.
- `nack`: whether the job is leased; if so its lease fails now.
- `extend`: whether the job is leased; if so its deadline becomes `time + lease`.

Return the tuple `(results, queued, dead)` of three lists, as they stand after the last operation.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


class LeaseQueue:
    def __init__(self, lease: int, max_tries: int) -> None:
        self.lease = lease
        self.max_tries = max_tries
        self.queued: list[str] = []
        self.dead: list[str] = []
        self.deadlines: dict[str, int] = {}
        self.tries: dict[str, int] = {}

    def fail(self, job: str) -> None:
        del self.deadlines[job]
        if self.tries[job] >= self.max_tries:
            self.dead.append(job)
        else:
            self.queued.append(job)

    def expire(self, now: int) -> None:
        for deadline, job in sorted((due, name) for name, due in self.deadlines.items()):
            if deadline <= now:
                self.fail(job)

    def put(self, job: str) -> bool:
        if job in self.tries:
            return False
        self.tries[job] = 0
        self.queued.append(job)
        return True

    def take(self, now: int) -> str | None:
        if not self.queued:
            return None
        job = self.queued.pop(0)
        self.tries[job] += 1
        self.deadlines[job] = now + self.lease
        return job

    def answer(self, action: str, job: str, now: int) -> bool:
        if job not in self.deadlines:
            return False
        if action == "ack":
            del self.deadlines[job]
            del self.tries[job]
        elif action == "nack":
            self.fail(job)
        else:
            self.deadlines[job] = now + self.lease
        return True


def run_lease_queue(
    operations: list[tuple[int, str, str]], lease: int, max_tries: int
) -> tuple[list[object], list[str], list[str]]:
    queue = LeaseQueue(lease, max_tries)
    results: list[object] = []
    for now, action, job in operations:
        queue.expire(now)
        if action == "put":
            results.append(queue.put(job))
        elif action == "take":
            results.append(queue.take(now))
        else:
            results.append(queue.answer(action, job, now))
    return results, queue.queued, queue.dead


def make_input(rng: Random) -> tuple[object, ...]:
    first, second = rng.sample("abc", 2)
    operations = [(0, "put", first), (0, "put", second), (0, "take", "")]
    now = 0
    for _ in range(rng.randint(3, 6)):
        now += rng.choice([0, 0, 1, 1, 2])
        action = rng.choice(["put", "take", "take", "take", "ack", "nack", "extend"])
        operations.append(
            (now, action, "" if action == "take" else rng.choice([first, first, second]))
        )
    return (
        [*operations, (now + rng.randint(0, 3), "put", first)],
        rng.randint(1, 4),
        rng.randint(1, 3),
    )


PROGRAM = Program(
    entry=run_lease_queue,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "            del self.tries[job]\n", ""),
        Bug(
            Category.MISSING_EDGE_CASE,
            "if job in self.tries:",
            "if job in self.queued or job in self.deadlines:",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "self.fail(job)\n        else:",
            "self.expire(now)\n        else:",
        ),
    ],
)

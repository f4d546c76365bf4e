"""Measure how long a service was down within each reporting window.

`events` holds `(time, state)` pairs with distinct integer times, in any order; a state is `"down"`
or `"up"` and holds from its time until the next event, or for ever after the last. The service is
up before the first event, and a state may repeat. A window `(start, end)` is half-open. Return the
downtime within each window, in order; 0 for a window whose `end` is not after its `start`.
"""

from bisect import bisect_right
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


class Timeline:
    def __init__(self, events: list[tuple[int, str]]) -> None:
        ordered = sorted(events)
        self.times = [time for time, _ in ordered]
        self.down = [state == "down" for _, state in ordered]
        self.totals = [0]
        for index in range(1, len(ordered)):
            gap = self.times[index] - self.times[index - 1]
            self.totals.append(self.totals[-1] + (gap if self.down[index - 1] else 0))

    def down_before(self, moment: int) -> int:
        last = bisect_right(self.times, moment) - 1
        if last < 0:
            return 0
        running = moment - self.times[last] if self.down[last] else 0
        return self.totals[last] + running


def downtime_in_windows(events: list[tuple[int, str]], windows: list[tuple[int, int]]) -> list[int]:
    timeline = Timeline(events)
    return [
        max(0, timeline.down_before(end) - timeline.down_before(start)) for start, end in windows
    ]


def add_up_each_window(events: list[tuple[int, str]], windows: list[tuple[int, int]]) -> list[int]:
    ordered = sorted(events)
    totals = []
    for start, end in windows:
        total = 0
        for index, (time, state) in enumerate(ordered):
            until = ordered[index + 1][0] if index + 1 < len(ordered) else end
            if state == "down":
                total += max(0, min(until, end) - max(time, start))
        totals.append(total)
    return totals


def make_input(rng: Random) -> tuple[object, ...]:
    events = [
        (time, rng.choice(["down", "down", "up"]))
        for time in rng.sample(range(16), rng.randint(0, 6))
    ]
    starts = [rng.randint(-3, 14) for _ in range(rng.randint(1, 4))]
    return events, [(start, start + rng.randint(-2, 10)) for start in starts]


def make_large_input(rng: Random) -> tuple[object, ...]:
    times = sorted(rng.sample(range(300_000), 32_000))
    starts = [rng.randrange(40_000) for _ in range(18_000)]
    return (
        [(time, rng.choice(["down", "up"])) for time in reversed(times)],
        [(start, start + rng.randint(220_000, 280_000)) for start in starts],
    )


PROGRAM = Program(
    entry=downtime_in_windows,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "        if last < 0:\n            return 0\n", ""),
        Bug(Category.WRONG_VARIABLE, "gap if self.down[index - 1]", "gap if self.down[index]"),
        Bug(Category.TYPE_ERROR, '[state == "down" for', "[bool(state) for"),
    ],
    slow=Slow(add_up_each_window, make_large_input),
)

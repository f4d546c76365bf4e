"""Count the users who reach each step of a funnel.

`events` holds `(time, user, action)` in any order; a user's events are taken by time, and in list
order at equal times. `steps` is a list of actions, which may repeat. A user reaches step k if some
of their events, taken in that order and each used once, are the first k steps, with the last no
more than `window` (0 or more) after the first. Other events may come between, and any occurrence
of the first step may begin the sequence. Return the number of users who reach each step, in order.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def furthest_step(history: list[tuple[int, str]], steps: list[str], window: int) -> int:
    began: dict[int, int] = {}
    for time, action in history:
        for step in reversed(range(len(steps))):
            if steps[step] != action:
                continue
            if step == 0:
                began[0] = time
            elif step - 1 in began and time - began[step - 1] <= window:
                began[step] = began[step - 1]
    return len(began)


def funnel_step_counts(
    events: list[tuple[int, str, str]], steps: list[str], window: int
) -> list[int]:
    histories: dict[str, list[tuple[int, str]]] = {}
    for time, user, action in sorted(events, key=lambda event: event[0]):
        histories.setdefault(user, []).append((time, action))
    counts = [0] * len(steps)
    for history in histories.values():
        for step in range(furthest_step(history, steps, window)):
            counts[step] += 1
    return counts


def make_input(rng: Random) -> tuple[object, ...]:
    steps = rng.choices(["see", "add", "pay"], k=rng.choice([0, 1, 2, 3, 3, 3, 3, 4, 4]))
    events = []
    for user in rng.choices("abc", k=rng.randint(1, 3)):
        time = rng.randint(0, 5)
        for action in steps or ["see"]:
            time += rng.choice([0, 1, 1, 2])
            events.append((time, user, action if rng.random() < 0.85 else "add"))
    if rng.random() < 0.5:
        rng.shuffle(events)
    return events, steps, rng.randint(0, 4)


PROGRAM = Program(
    entry=funnel_step_counts,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "began[step] = began[step - 1]", "began[step] = time"),
        Bug(Category.MISSING_EDGE_CASE, "in reversed(range(len(steps))):", "in range(len(steps)):"),
        Bug(
            Category.WRONG_VARIABLE, "sorted(events, key=lambda event: event[0])", "sorted(events)"
        ),
    ],
)

"""Check a staff rota against the working-time rules.

A shift is `(name, day, hours)`: `day` is an integer and `hours` is `H-H` in whole hours from 0 to
23, such as `9-17`. A shift starts on `day`; if its end hour is not after its start hour it ends on
the next day. Take each person's shifts by start, and by end when they start together. A shift can
break these rules:
- `overlap`: it starts before the latest end of the shifts before it;
- `rest`: it does not overlap, but starts less than `min_rest` hours after that latest end;
- `length`: it lasts more than `max_hours`;
- `streak`: its `day` is the last of more than `max_days` consecutive days on each of which one of
  that person's shifts starts.

Return a dict from name to a list of `(day, rule)` tuples, in shift order and for one shift in the
order above. People who break no rule are left out.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def to_span(day: int, hours: str) -> tuple[int, int]:
    begin, finish = (int(hour) for hour in hours.split("-"))
    if finish <= begin:
        finish += 24
    return day * 24 + begin, day * 24 + finish


def spans_by_person(shifts: list[tuple[str, int, str]]) -> dict[str, list[tuple[int, int]]]:
    spans: dict[str, list[tuple[int, int]]] = {}
    for name, day, hours in shifts:
        spans.setdefault(name, []).append(to_span(day, hours))
    return spans


def streak_ending(day: int, worked: set[int]) -> int:
    length = 0
    while day - length in worked:
        length += 1
    return length


def gap_rules(start: int, latest_end: int | None, min_rest: int) -> list[str]:
    if latest_end is None:
        return []
    if start < latest_end:
        return ["overlap"]
    return ["rest"] if start - latest_end < min_rest else []


def breaches_of(
    spans: list[tuple[int, int]], min_rest: int, max_hours: int, max_days: int
) -> list[tuple[int, str]]:
    worked = {start // 24 for start, _ in spans}
    breaches: list[tuple[int, str]] = []
    latest_end = None
    for start, end in sorted(spans):
        day = start // 24
        rules = gap_rules(start, latest_end, min_rest)
        if end - start > max_hours:
            rules.append("length")
        if streak_ending(day, worked) > max_days:
            rules.append("streak")
        breaches.extend((day, rule) for rule in rules)
        if latest_end is None or end > latest_end:
            latest_end = end
    return breaches


def audit_shift_rest(
    shifts: list[tuple[str, int, str]], min_rest: int, max_hours: int, max_days: int
) -> dict[str, list[tuple[int, str]]]:
    report = {}
    for name, spans in spans_by_person(shifts).items():
        breaches = breaches_of(spans, min_rest, max_hours, max_days)
        if breaches:
            report[name] = breaches
    return report


def make_input(rng: Random) -> tuple[object, ...]:
    hours = ["6-14", "14-22", "22-6", "9-17", "8-8", "10-12", "9-18", "0-9", "13-0", "6-23"]
    shifts = [
        (rng.choice(["ida", "ida", "ida", "jon"]), rng.randint(0, 3), rng.choice(hours))
        for _ in range(rng.randint(1, 8))
    ]
    return shifts, rng.choice([0, 8, 9, 11, 16]), rng.choice([8, 9, 11]), rng.randint(1, 3)


PROGRAM = Program(
    entry=audit_shift_rest,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE,
            "        if latest_end is None or end > latest_end:\n            latest_end = end",
            "        latest_end = end",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "{start // 24 for start, _ in spans}",
            "{end // 24 for _, end in spans}",
        ),
        Bug(
            Category.WRONG_RETURN,
            "return day * 24 + begin, day * 24 + finish",
            "return day * 24 + begin, day * 24 + finish % 24",
        ),
    ],
)

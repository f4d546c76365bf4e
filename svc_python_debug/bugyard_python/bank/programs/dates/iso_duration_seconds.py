"""Convert an ISO 8601 duration to a whole number of seconds.

The text is an optional `-`, then `P`, then date parts, then optionally `T` and time parts. A part
is one or more digits and a capital letter. The date units are `W` (7 days), `D` (24 hours); the
time units are `H`, `M` (minutes), `S`. Within its section each unit appears at most once and in
the order given here. There is at least one part in all, and at least one after a `T`. A leading
`-` negates the whole duration. Raises ValueError for any other text.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program

DATE_UNITS = [("W", 604800), ("D", 86400)]
TIME_UNITS = [("H", 3600), ("M", 60), ("S", 1)]


def section_seconds(section: str, units: list[tuple[str, int]]) -> int:
    total = 0
    for letter, size in units:
        digits, found, rest = section.partition(letter)
        if not found:
            continue
        if not digits.isdigit():
            raise ValueError("expected a number")
        total += int(digits) * size
        section = rest
    if section:
        raise ValueError("unexpected text")
    return total


def iso_duration_seconds(text: str) -> int:
    sign = -1 if text.startswith("-") else 1
    body = text.removeprefix("-")
    if len(body) < 2 or body[0] != "P" or body.endswith("T"):
        raise ValueError("not a duration")
    days, _, clock = body[1:].partition("T")
    return sign * (section_seconds(days, DATE_UNITS) + section_seconds(clock, TIME_UNITS))


def make_input(rng: Random) -> tuple[object, ...]:
    days = "".join(f"{rng.randint(0, 14)}{unit}" for unit in "WD" if rng.random() < 0.5)
    clock = "".join(f"{rng.randint(0, 90)}{unit}" for unit in "HMS" if rng.random() < 0.5)
    text = (
        "P" + days + ("T" + clock if clock else "") if days or clock else f"P{rng.randint(0, 99)}D"
    )
    if rng.random() < 0.11:
        text = rng.choice(
            [
                "",
                "P",
                f"P{days}T",
                text + "5",
                text[1:],
                "X" + text[1:],
                "PT3S2H",
                "P3M",
                "PTH",
                "PT+4S",
            ]
        )
    return (rng.choice(["", "", "-"]) + text,)


PROGRAM = Program(
    entry=iso_duration_seconds,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_RETURN,
            "sign * (section_seconds(days, DATE_UNITS) + section_seconds(clock, TIME_UNITS))",
            "sign * section_seconds(days, DATE_UNITS) + section_seconds(clock, TIME_UNITS)",
        ),
        Bug(Category.MISSING_EDGE_CASE, "            continue", "            break"),
        Bug(Category.TYPE_ERROR, "int(digits) * size", "int(digits[-1]) * size"),
    ],
)

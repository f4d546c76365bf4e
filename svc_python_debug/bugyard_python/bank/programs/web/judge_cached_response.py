"""Decide what an HTTP cache does with a stored response that is `age` seconds old.

`control` holds comma-separated directives, `name` or `name=N` with N in digits, perhaps in
double quotes. Case and spaces around directives are ignored, and the first of a repeated name
counts.

With `no-store`, or with `private` in a `shared` cache, return `("drop", 0)`. The lifetime is 0
with `no-cache`; otherwise `s-maxage` if present and the cache is shared; otherwise `max-age` if
present; otherwise a tenth of `unchanged_for`, rounded down. While the age is below the
lifetime, return `("fresh", seconds left)`. Then, unless there is `must-revalidate` or
`no-cache`, for `stale-while-revalidate` more seconds return `("stale", seconds left of those)`.
After that return `("revalidate", age minus lifetime)`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def read_directives(control: str) -> dict[str, int]:
    directives: dict[str, int] = {}
    for piece in control.lower().split(","):
        name, _, value = piece.strip().partition("=")
        if name not in directives:
            directives[name] = int(value.strip('"')) if value else 0
    return directives


def lifetime_of(directives: dict[str, int], shared: bool, unchanged_for: int) -> int:
    if "no-cache" in directives:
        return 0
    if shared and "s-maxage" in directives:
        return directives["s-maxage"]
    return directives.get("max-age", unchanged_for // 10)


def judge_cached_response(
    control: str, age: int, shared: bool, unchanged_for: int
) -> tuple[str, int]:
    directives = read_directives(control)
    if "no-store" in directives or (shared and "private" in directives):
        return "drop", 0
    overdue = age - lifetime_of(directives, shared, unchanged_for)
    if overdue < 0:
        return "fresh", -overdue
    strict = "must-revalidate" in directives or "no-cache" in directives
    grace = 0 if strict else directives.get("stale-while-revalidate", 0)
    if overdue < grace:
        return "stale", grace - overdue
    return "revalidate", overdue


def make_input(rng: Random) -> tuple[str, int, bool, int]:
    pool = [
        "max-age=0",
        "max-age=5",
        'Max-Age="3"',
        "s-maxage=0",
        "s-maxage=7",
        "stale-while-revalidate=4",
    ] * 3
    pool += (
        ["stale-while-revalidate=6"] * 4
        + ["must-revalidate"] * 3
        + ["no-cache", "no-cache", "no-store", "private", "public", "s-maxage=0"]
    )
    return (
        ", ".join(rng.choices(pool, k=rng.randint(0, 5))),
        rng.randint(0, 9),
        rng.random() < 0.5,
        rng.randint(0, 90),
    )


PROGRAM = Program(
    entry=judge_cached_response,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE,
            'directives.get("max-age", unchanged_for // 10)',
            'directives.get("max-age") or unchanged_for // 10',
        ),
        Bug(Category.TYPE_ERROR, "int(value.strip('\"'))", "int(value)"),
        Bug(
            Category.MISSING_EDGE_CASE,
            '"s-maxage" in directives:',
            'directives.get("s-maxage"):',
        ),
    ],
)

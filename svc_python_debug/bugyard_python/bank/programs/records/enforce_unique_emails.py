"""Apply `writes` to an empty table that has a unique index on email.

A write `(id, email)` creates or updates that row. Emails are compared stripped of spaces and in
lower case. An email of None, or one that is blank, clears the row's email and never conflicts.
A write whose email another row holds is rejected and changes nothing. An email is free again
once its row has moved off it. Return `(rejections, rows)`: `(index of the write, id of the
holder)` for each rejection in order, and the number of rows that exist at the end.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def index_key(email: str | None) -> str:
    return "" if email is None else email.strip().lower()


def enforce_unique_emails(
    writes: list[tuple[int, str | None]],
) -> tuple[list[tuple[int, int]], int]:
    emails: dict[int, str] = {}
    holders: dict[str, int] = {}
    rejections = []
    for index, (row, email) in enumerate(writes):
        key = index_key(email)
        holder = holders.get(key, row)
        if holder != row:
            rejections.append((index, holder))
            continue
        if row in emails:
            holders.pop(emails[row], None)
        emails[row] = key
        if key:
            holders[key] = row
    return rejections, len(emails)


def enforce_by_scanning(writes: list[tuple[int, str | None]]) -> tuple[list[tuple[int, int]], int]:
    emails: dict[int, str | None] = {}
    rejections = []
    for index, (row, email) in enumerate(writes):
        key = index_key(email)
        holder = None
        for other, stored in emails.items():
            if key and other != row and index_key(stored) == key:
                holder = other
        if holder is None:
            emails[row] = email
        else:
            rejections.append((index, holder))
    return rejections, len(emails)


def make_input(rng: Random) -> tuple[list[tuple[int, str | None]]]:
    emails = ["a@x", "A@x ", "b@x", " B@X", "c@x", None, " "]
    return ([(rng.randrange(4), rng.choice(emails)) for _ in range(rng.randint(0, 13))],)


def make_large_input(rng: Random) -> tuple[list[tuple[int, str | None]]]:
    return ([(rng.randrange(40_000), f"User{rng.randrange(16_000)}@x") for _ in range(18_000)],)


PROGRAM = Program(
    entry=enforce_unique_emails,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "        if row in emails:\n            holders.pop(emails[row], None)\n",
            "",
        ),
        Bug(Category.MISSING_EDGE_CASE, "        if key:", "        if email is not None:"),
        Bug(
            Category.MISSING_EDGE_CASE, "holders.pop(emails[row], None)", "del holders[emails[row]]"
        ),
        Bug(Category.WRONG_RETURN, "len(emails)", "len(holders)"),
    ],
    slow=Slow(enforce_by_scanning, make_large_input),
)

"""Match the lines of a bank statement with entries in the books.

Both lists hold `(day, cents)` pairs in any order. Bank lines are handled by increasing day, in
list order within a day. Each takes the unmatched book entry of the same amount, dated at most
`tolerance` (0 or more) days before or after it, that has the earliest day, and of those the first
listed. Return, for each bank line in its original order, the position (from 0) of its entry in
`book`, or None if it has no match.
"""

from collections import deque
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def by_day(items: list[tuple[int, int]]) -> list[int]:
    return sorted(range(len(items)), key=lambda index: items[index][0])


def reconcile_bank_lines(
    bank: list[tuple[int, int]], book: list[tuple[int, int]], tolerance: int
) -> list[int | None]:
    waiting: dict[int, deque[int]] = {}
    for entry in by_day(book):
        waiting.setdefault(book[entry][1], deque()).append(entry)
    matches: list[int | None] = [None] * len(bank)
    for line in by_day(bank):
        day, cents = bank[line]
        queue = waiting.get(cents)
        while queue and book[queue[0]][0] < day - tolerance:
            queue.popleft()
        if queue and book[queue[0]][0] <= day + tolerance:
            matches[line] = queue.popleft()
    return matches


def search_whole_book(
    bank: list[tuple[int, int]], book: list[tuple[int, int]], tolerance: int
) -> list[int | None]:
    matches: list[int | None] = [None] * len(bank)
    used = set()
    for line in by_day(bank):
        day, cents = bank[line]
        for entry in by_day(book):
            booked, amount = book[entry]
            if amount == cents and abs(booked - day) <= tolerance and entry not in used:
                matches[line] = entry
                used.add(entry)
                break
    return matches


def make_input(rng: Random) -> tuple[object, ...]:
    amounts = rng.sample([-20, 20, 75, 100], rng.randint(1, 2))
    bank, book = (
        [(rng.randint(0, 8), rng.choice(amounts)) for _ in range(rng.randint(low, 7))]
        for low in (1, 0)
    )
    return bank, book, rng.randint(0, 3)


def make_large_input(rng: Random) -> tuple[object, ...]:
    bank, book = (
        [(rng.randrange(365), rng.choice([999] * 19 + [250])) for _ in range(size)]
        for size in (11_000, 42_000)
    )
    return bank, book, 40


PROGRAM = Program(
    entry=reconcile_bank_lines,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "matches[line] = queue.popleft()", "matches[line] = queue[0]"),
        Bug(Category.MISSING_EDGE_CASE, "while queue and", "if queue and"),
        Bug(
            Category.MISSING_EDGE_CASE, "for line in by_day(bank):", "for line in range(len(bank)):"
        ),
    ],
    slow=Slow(search_whole_book, make_large_input),
)

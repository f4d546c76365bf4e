"""Replay a library desk. There is one copy of each book, and every book starts on the shelf.

An event is `(day, action, member, book)`, with days never decreasing. Its outcome is the first
that applies. A loan is due `period` days after it starts.
- `borrow`: `blocked` if the member owes 5 or more; `out` if the book is on loan; `reserved` if
  someone else heads its queue; `limit` if the member has 2 loans; else `ok`, and the member
  leaves the book's queue.
- `return`: `not_yours` unless the member has the book. The loan ends, and each day past the due
  day adds 1 to the member's debt, at most 6 a loan: `late` if it added any, else `ok`.
- `renew`: `not_yours` as above; `overdue` if the due day has passed; `reserved` if the book has a
  queue; `limit` if this loan was already renewed; else `ok`, and the due day moves by `period`.
- `reserve`: `duplicate` if the member has the book or is in its queue; else `ok`, joining the end.
- `pay` (its book means nothing): `nothing` if the member owes nothing; else `ok`, and the debt
  falls by 3, but not below 0.

Return the tuple `(outcomes, due, debts)`: a list, a dict from each book on loan to its due day,
and a dict from each member who owes something to the amount.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program

BLOCKING_DEBT = 5
MAX_LOANS = 2
MAX_FINE = 6
INSTALMENT = 3


class Loan:
    def __init__(self, member: str, due: int) -> None:
        self.member = member
        self.due = due
        self.renewed = False

    def fine(self, day: int) -> int:
        return min(max(day - self.due, 0), MAX_FINE)


class Desk:
    def __init__(self, period: int) -> None:
        self.period = period
        self.loans: dict[str, Loan] = {}
        self.queues: dict[str, list[str]] = {}
        self.debts: dict[str, int] = {}

    def queue(self, book: str) -> list[str]:
        return self.queues.setdefault(book, [])

    def holds(self, member: str, book: str) -> bool:
        return book in self.loans and self.loans[book].member == member

    def loan_count(self, member: str) -> int:
        return sum(loan.member == member for loan in self.loans.values())

    def borrow(self, day: int, member: str, book: str) -> str:
        waiting = self.queue(book)
        if self.debts.get(member, 0) >= BLOCKING_DEBT:
            return "blocked"
        if book in self.loans:
            return "out"
        if waiting and waiting[0] != member:
            return "reserved"
        if self.loan_count(member) >= MAX_LOANS:
            return "limit"
        if waiting:
            waiting.pop(0)
        self.loans[book] = Loan(member, day + self.period)
        return "ok"

    def take_back(self, day: int, book: str) -> str:
        loan = self.loans.pop(book)
        fine = loan.fine(day)
        if fine == 0:
            return "ok"
        self.debts[loan.member] = self.debts.get(loan.member, 0) + fine
        return "late"

    def renew(self, day: int, book: str) -> str:
        loan = self.loans[book]
        if day > loan.due:
            return "overdue"
        if self.queue(book):
            return "reserved"
        if loan.renewed:
            return "limit"
        loan.due += self.period
        loan.renewed = True
        return "ok"

    def reserve(self, member: str, book: str) -> str:
        if self.holds(member, book) or member in self.queue(book):
            return "duplicate"
        self.queue(book).append(member)
        return "ok"

    def pay(self, member: str) -> str:
        if member not in self.debts:
            return "nothing"
        self.debts[member] -= INSTALMENT
        if self.debts[member] <= 0:
            del self.debts[member]
        return "ok"

    def handle(self, day: int, action: str, member: str, book: str) -> str:
        if action == "borrow":
            return self.borrow(day, member, book)
        if action == "reserve":
            return self.reserve(member, book)
        if action == "pay":
            return self.pay(member)
        if not self.holds(member, book):
            return "not_yours"
        if action == "renew":
            return self.renew(day, book)
        return self.take_back(day, book)


def lending_desk_log(
    period: int, events: list[tuple[int, str, str, str]]
) -> tuple[list[str], dict[str, int], dict[str, int]]:
    desk = Desk(period)
    outcomes = [desk.handle(*event) for event in events]
    due = {book: loan.due for book, loan in desk.loans.items()}
    return outcomes, due, desk.debts


STORIES = [
    "borrow:a:x renew:a:x renew:a:x return:a:x",
    "borrow:a:x reserve:b:x renew:a:x return:a:x borrow:a:x borrow:b:x",
    "reserve:a:x reserve:b:x reserve:a:x borrow:a:x reserve:a:x renew:a:x",
    "borrow:a:x borrow:a:y borrow:a:z borrow:b:z return:b:x",
    "reserve:a:x borrow:a:x renew:a:x return:a:x borrow:b:x",
    "borrow:a:x borrow:a:y return:a:x return:a:y borrow:a:x pay:a:x",
    "borrow:b:y borrow:a:y return:b:y borrow:b:x pay:b:y pay:b:y",
]


def make_input(rng: Random) -> tuple[int, list[tuple[int, str, str, str]]]:
    steps = rng.choice(STORIES).split() + rng.choice(STORIES).split()[: rng.randint(0, 2)]
    day, events = 0, []
    for step in steps:
        action, member, book = step.split(":")
        day += rng.choice([0, 2, 4, 6, 7] if action == "return" else [0, 0, 1, 2])
        events.append((day, action, member, book))
    return rng.randint(1, 4), events


PROGRAM = Program(
    entry=lending_desk_log,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE, "self.queues.setdefault(book, [])", "self.queues.get(book, [])"
        ),
        Bug(Category.WRONG_VARIABLE, "loan.due += self.period", "loan.due = day + self.period"),
        Bug(Category.WRONG_VARIABLE, "self.debts.get(loan.member, 0) + fine", "fine"),
        Bug(Category.MISSING_EDGE_CASE, "        if waiting:\n            waiting.pop(0)\n", ""),
    ],
)

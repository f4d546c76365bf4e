"""Replay operations on a card account that starts with `balance` cents.

Available money is the balance plus `overdraft` less all open holds. An operation is `(action, id,
amount)`, with a positive amount, and has the first outcome that applies.
- `hold`: `duplicate` if a hold with this id was ever accepted; `declined` if the amount exceeds
  the available money; else `ok`, and the hold opens.
- `capture`: `unknown` if the id has no open hold; `too_much` if the amount exceeds the hold; else
  `ok`: the amount leaves the balance and the whole hold closes.
- `release`: `unknown` if the id has no open hold; else `ok`: the hold shrinks by the amount, and
  closes if nothing is left.
- `refund`: `unknown` if the id was never captured; `too_much` if its refunds would then exceed
  what was captured; else `ok`, and the amount returns to the balance.

Return the tuple `(outcomes, balance, available)`: the list of outcomes and the final figures.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


class Account:
    def __init__(self, balance: int, overdraft: int) -> None:
        self.balance = balance
        self.overdraft = overdraft
        self.holds: dict[str, int] = {}
        self.refundable: dict[str, int] = {}
        self.used: set[str] = set()

    def available(self) -> int:
        return self.balance + self.overdraft - sum(self.holds.values())

    def hold(self, key: str, amount: int) -> str:
        if key in self.used:
            return "duplicate"
        if amount > self.available():
            return "declined"
        self.used.add(key)
        self.holds[key] = amount
        return "ok"

    def capture(self, key: str, amount: int) -> str:
        if key not in self.holds:
            return "unknown"
        if amount > self.holds[key]:
            return "too_much"
        del self.holds[key]
        self.balance -= amount
        self.refundable[key] = amount
        return "ok"

    def release(self, key: str, amount: int) -> str:
        if key not in self.holds:
            return "unknown"
        left = self.holds.pop(key) - amount
        if left > 0:
            self.holds[key] = left
        return "ok"

    def refund(self, key: str, amount: int) -> str:
        if key not in self.refundable:
            return "unknown"
        if amount > self.refundable[key]:
            return "too_much"
        self.refundable[key] -= amount
        self.balance += amount
        return "ok"


def card_hold_ledger(
    balance: int, overdraft: int, operations: list[tuple[str, str, int]]
) -> tuple[list[str], int, int]:
    account = Account(balance, overdraft)
    actions = {
        "hold": account.hold,
        "capture": account.capture,
        "release": account.release,
        "refund": account.refund,
    }
    outcomes = [actions[action](key, amount) for action, key, amount in operations]
    return outcomes, account.balance, account.available()


def make_input(rng: Random) -> tuple[object, ...]:
    operations = []
    for key in rng.choices("abc", k=2):
        story = rng.choice(
            [
                "hold capture refund refund",
                "hold capture refund refund",
                "hold release capture hold",
                "hold release release",
                "capture hold hold refund",
                "hold",
            ]
        )
        for action in story.split():
            amounts = {"hold": [3, 4, 5], "refund": [1, 2, 3]}.get(action, [1, 2, 3, 4])
            operations.append((action, key, rng.choice(amounts)))
    return rng.randint(1, 9), rng.choice([0, 2, 3]), operations


PROGRAM = Program(
    entry=card_hold_ledger,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "if key in self.used:", "if key in self.holds:"),
        Bug(
            Category.WRONG_VARIABLE,
            "self.refundable[key] -= amount",
            "self.refundable[key] = amount",
        ),
        Bug(Category.WRONG_VARIABLE, "del self.holds[key]", "self.holds[key] -= amount"),
        Bug(Category.WRONG_RETURN, "outcomes, account.balance,", "outcomes, balance,"),
    ],
)

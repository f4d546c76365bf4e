"""Charge requests against quotas that nest like folders.

An account is a path such as `"org/team/user"`, and its ancestors are the shorter paths made of its
leading segments. `limits` caps the combined use of an account and all below it; an account that is
not listed has no cap. Each request is `(account, amount)`.

A positive amount is granted as far as the tightest cap on the account or its ancestors allows,
which may be in part or not at all. A negative amount gives back, but no more than that very
account holds itself, not counting those below it. Return the actual change for each request:
positive, 0 or negative.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def headroom(account: str, limits: dict[str, int], used: dict[str, int], wanted: int) -> int:
    if not account:
        return wanted
    if account in limits:
        wanted = min(wanted, limits[account] - used.get(account, 0))
    return headroom(account.rpartition("/")[0], limits, used, wanted)


def charge(account: str, used: dict[str, int], change: int) -> None:
    used[account] = used.get(account, 0) + change
    if "/" in account:
        charge(account.rsplit("/", 1)[0], used, change)


def nested_quota_grants(limits: dict[str, int], requests: list[tuple[str, int]]) -> list[int]:
    used: dict[str, int] = {}
    own: dict[str, int] = {}
    changes = []
    for account, amount in requests:
        held = own.get(account, 0)
        change = headroom(account, limits, used, amount) if amount > 0 else max(amount, -held)
        own[account] = held + change
        charge(account, used, change)
        changes.append(change)
    return changes


def make_input(rng: Random) -> tuple[Any, ...]:
    accounts = ["o", "o/a", "o/a", "o/a/x", "o/a/x", "o/a/y", "o/ab", "p"]
    limits = {
        name: rng.choice([0, 3, 5, 8, 12]) for name in rng.sample(accounts, rng.randint(1, 4))
    }
    return limits, [(rng.choice(accounts), rng.randint(-4, 7)) for _ in range(rng.randint(2, 10))]


PROGRAM = Program(
    entry=nested_quota_grants,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.RECURSION, 'account.rsplit("/", 1)[0]', 'account.split("/", 1)[0]'),
        Bug(Category.TYPE_ERROR, "if account in limits:", "if limits.get(account):"),
        Bug(
            Category.WRONG_VARIABLE, "own[account] = held + change", "own[account] = held + amount"
        ),
        Bug(
            Category.RECURSION,
            "limits[account] - used.get(account, 0))\n",
            "limits[account] - used.get(account, 0))\n        return wanted\n",
        ),
    ],
)

"""Migrate a stored profile, one version at a time, to version `target` (1 to 4).

Its `v` is its version (1 if absent), and is `target` in the returned dict. Keys not named here
are kept.

1 to 2: `name` is replaced by `first` and `last`, split at its last space; without a space it is
all `first`, and `last` is None. 2 to 1: those two are replaced by `name`, which is `first`,
plus a space and `last` unless that is None.

2 to 3: the string `tags` becomes a list of its comma-separated pieces, stripped, without empty
ones or repeats, in order of first appearance. 3 to 2: the list is joined by commas.

3 to 4: `credit`, None or a decimal string with an optional `-` and up to two decimals, is
replaced by the int `cents` (0 for None). 4 to 3: `cents` is replaced by `credit`, a string with
exactly two decimals.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Profile = dict[str, Any]


def split_name(profile: Profile) -> None:
    first, space, last = profile.pop("name").rpartition(" ")
    profile["first"] = first if space else last
    profile["last"] = last if space else None


def join_name(profile: Profile) -> None:
    first, last = profile.pop("first"), profile.pop("last")
    profile["name"] = first if last is None else f"{first} {last}"


def split_tags(profile: Profile) -> None:
    pieces = [piece.strip() for piece in profile["tags"].split(",")]
    profile["tags"] = list(dict.fromkeys(piece for piece in pieces if piece))


def join_tags(profile: Profile) -> None:
    profile["tags"] = ",".join(profile["tags"])


def credit_to_cents(profile: Profile) -> None:
    credit = profile.pop("credit") or "0"
    whole, _, fraction = credit.removeprefix("-").partition(".")
    cents = int(whole) * 100 + int(fraction.ljust(2, "0"))
    profile["cents"] = -cents if credit.startswith("-") else cents


def cents_to_credit(profile: Profile) -> None:
    cents = profile.pop("cents")
    whole, fraction = divmod(abs(cents), 100)
    sign = "-" if cents < 0 else ""
    profile["credit"] = f"{sign}{whole}.{fraction:02}"


def migrate_profile(stored: Profile, target: int) -> Profile:
    upgrades = [split_name, split_tags, credit_to_cents]
    downgrades = [join_name, join_tags, cents_to_credit]
    profile = dict(stored)
    version = profile.get("v", 1)
    while version < target:
        upgrades[version - 1](profile)
        version += 1
    while version > target:
        version -= 1
        downgrades[version - 1](profile)
    profile["v"] = version
    return profile


def make_input(rng: Random) -> tuple[Profile, int]:
    profile: Profile = {
        "id": rng.randint(1, 99),
        "name": rng.choice(["Ada", "Ada Roe", "Bo", "Li Wu", "A B C"]),
        "tags": ",".join(rng.choices(["vip", " vip", "new", "eu ", ""], k=rng.randint(0, 5))),
        "credit": rng.choice([None, "7", "0.5", "12.05", "-0.3", "-2.4", "-0.01", "1.1"]),
    }
    version = rng.choice([1, 1, 2, 3, 4, 4])
    if version > 1 or rng.random() < 0.5:
        profile = migrate_profile(profile, version)
    return profile, rng.choice([1, 1, 2, 3, 4, 4])


PROGRAM = Program(
    entry=migrate_profile,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, 'int(fraction.ljust(2, "0"))', 'int(fraction or "0")'),
        Bug(
            Category.MISSING_EDGE_CASE, "divmod(abs(cents), 100)", "abs(cents) // 100, cents % 100"
        ),
        Bug(Category.MISSING_EDGE_CASE, "first if space else last", "first"),
    ],
)

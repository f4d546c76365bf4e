"""Choose one version of each needed package so that all requirements hold.

Versions are `"major.minor"` strings, compared as pairs of numbers. `index` maps a package to a
dict from each of its versions to that version's requirements. A requirement is a one-letter
package name, then `>=`, `<` or `==`, then a version, with no spaces. A package that is not in
`index` has no versions.

Requirements are met in queue order, starting with `wanted`. If the package is already chosen, that
version must satisfy the requirement. Otherwise its satisfying versions are tried newest first, and
the requirements of the one being tried join the back of the queue. At a dead end the most recent
choice is undone and its next version tried. Return the first complete choice as a dict from
package to version (`{}` if nothing is wanted), or None if there is none.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Index = dict[str, dict[str, list[str]]]


def version_key(version: str) -> tuple[int, int]:
    major, minor = version.split(".")
    return int(major), int(minor)


def satisfies(version: str, condition: str) -> bool:
    have = version_key(version)
    bound = version_key(condition.lstrip("<>="))
    if condition.startswith(">="):
        return have >= bound
    if condition.startswith("<"):
        return have < bound
    return have == bound


def candidates(index: Index, package: str, condition: str) -> list[str]:
    if package not in index:
        return []
    fitting = [version for version in index[package] if satisfies(version, condition)]
    return sorted(fitting, key=version_key, reverse=True)


def search(index: Index, queue: list[str], chosen: dict[str, str]) -> dict[str, str] | None:
    if not queue:
        return chosen
    package, condition = queue[0][0], queue[0][1:]
    if package in chosen:
        if not satisfies(chosen[package], condition):
            return None
        return search(index, queue[1:], chosen)
    for version in candidates(index, package, condition):
        following = queue[1:] + index[package][version]
        found = search(index, following, {**chosen, package: version})
        if found is not None:
            return found
    return None


def pick_package_versions(index: Index, wanted: list[str]) -> dict[str, str] | None:
    return search(index, wanted, {})


def make_input(rng: Random) -> tuple[Any, ...]:
    def requirement() -> str:
        return rng.choice("aaaaabbbbbcccccz") + rng.choice(
            [">=1.2", ">=1.2", ">=1.2", ">=1.9", ">=1.10", "<2.0", "<2.0", "<1.10", "==1.9"]
        )

    index = {
        name: {
            version: [requirement() for _ in range(rng.choice([0, 0, 1, 1]))]
            for version in rng.sample(["1.2", "1.9", "1.10", "2.0"], rng.choice([2, 3, 3]))
        }
        for name in "abc"
    }
    return index, [requirement() for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 2, 2]))]


PROGRAM = Program(
    entry=pick_package_versions,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "sorted(fitting, key=version_key, reverse=True)",
            "sorted(fitting, reverse=True)",
        ),
        Bug(
            Category.RECURSION,
            "        if found is not None:\n            return found",
            "        return found",
        ),
        Bug(
            Category.RECURSION,
            "        return search(index, queue[1:], chosen)",
            "        return chosen",
        ),
    ],
)

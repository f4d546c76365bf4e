"""Tell which earlier request could have filled the cache for each request.

Each URL is a path, optionally followed by `?` and `&`-separated parameters, and then optionally by
`#` and a fragment, which is ignored. A parameter is `name=value`, or `name` alone, which equals
`name=`. Parameters with an empty name, or whose name is in `ignored`, are dropped. Two URLs share
an entry if their paths are equal apart from trailing slashes and each name has the same values in
the same order; the order between different names does not matter. Case matters everywhere. Return,
for each URL, the index of the first earlier URL that shares its entry, or None.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def cache_key(url: str, ignored: list[str]) -> tuple[str, tuple[tuple[str, str], ...]]:
    address = url.partition("#")[0]
    path, _, query = address.partition("?")
    parameters = []
    for piece in query.split("&"):
        name, _, value = piece.partition("=")
        if name and name not in ignored:
            parameters.append((name, value))
    parameters.sort(key=lambda parameter: parameter[0])
    return path.rstrip("/"), tuple(parameters)


def shared_cache_keys(urls: list[str], ignored: list[str]) -> list[int | None]:
    first_seen: dict[object, int] = {}
    sources = []
    for index, url in enumerate(urls):
        key = cache_key(url, ignored)
        sources.append(first_seen.get(key))
        first_seen.setdefault(key, index)
    return sources


def make_input(rng: Random) -> tuple[Any, ...]:
    base = rng.choice([["a=1", "a=2"], ["a=1", "b=1"], ["b"], ["b=", "a=2"], []])
    urls = []
    for _ in range(rng.randint(2, 8)):
        pieces = base + rng.choice([[], [], [], ["ref=x"], [""], ["b"], ["b="]])
        rng.shuffle(pieces)
        query = "?" + "&".join(pieces) if pieces else ""
        urls.append(
            rng.choice(["/p", "/p", "/p", "/p/", "/p//", "/P"]) + query + rng.choice(["", "", "#t"])
        )
    return urls, rng.choice([[], ["ref"], ["ref", "b"]])


PROGRAM = Program(
    entry=shared_cache_keys,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "parameters.sort(key=lambda parameter: parameter[0])",
            "parameters.sort()",
        ),
        Bug(
            Category.WRONG_VARIABLE, "first_seen.setdefault(key, index)", "first_seen[key] = index"
        ),
        Bug(Category.TYPE_ERROR, "tuple(parameters)", "tuple(dict(parameters).items())"),
    ],
)

"""Hand each request path to the application mounted nearest to it.

`mounts` and `paths` are split at `/`, ignoring empty segments; a path's query, from its first
`?`, is dropped first. A mount covers a path if its segments are the first segments of the path.
The covering mount with the most segments wins, and of equal ones the last listed. For each path
return `(index of the mount, rest)`, where `rest` is `/` followed by the remaining segments
joined by `/`, or None if no mount covers it.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def split_path(path: str) -> tuple[str, ...]:
    return tuple(segment for segment in path.partition("?")[0].split("/") if segment)


def nearest_mount(
    table: dict[tuple[str, ...], int], segments: tuple[str, ...]
) -> tuple[int, str] | None:
    for size in range(len(segments), -1, -1):
        index = table.get(segments[:size])
        if index is not None:
            return index, "/" + "/".join(segments[size:])
    return None


def assign_mounts(mounts: list[str], paths: list[str]) -> list[tuple[int, str] | None]:
    table = {split_path(mount): index for index, mount in enumerate(mounts)}
    return [nearest_mount(table, split_path(path)) for path in paths]


def mounts_by_scanning(mounts: list[str], paths: list[str]) -> list[tuple[int, str] | None]:
    answers = []
    for path in paths:
        segments = split_path(path)
        best = None
        longest = 0
        for index, mount in enumerate(mounts):
            prefix = split_path(mount)
            if segments[: len(prefix)] == prefix and len(prefix) >= longest:
                longest = len(prefix)
                best = (index, "/" + "/".join(segments[longest:]))
        answers.append(best)
    return answers


def make_input(rng: Random) -> tuple[list[str], list[str]]:
    mounts = ["/", "/api", "/api/", "/api/v1", "/ap", "/doc", "/doc/v1/x"]
    paths = [
        "/",
        "/api",
        "/api/v1/u",
        "/api//v1",
        "/api/v12",
        "/apis",
        "/doc?x=/a",
        "/doc/v1/x/y/z",
        "/api/v1?q",
    ]
    return rng.choices(mounts, k=rng.randint(1, 5)), rng.sample(paths, rng.randint(1, 4))


def make_large_input(rng: Random) -> tuple[list[str], list[str]]:
    mounts = [f"/t{rng.randrange(12_000)}" + rng.choice(["", "/api"]) for _ in range(8000)]
    return mounts, [f"/t{rng.randrange(12_000)}/api/{rng.randrange(9)}" for _ in range(4000)]


PROGRAM = Program(
    entry=assign_mounts,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "if index is not None:", "if index:"),
        Bug(Category.OFF_BY_ONE, "range(len(segments), -1, -1)", "range(len(segments), 0, -1)"),
        Bug(Category.MISSING_EDGE_CASE, 'path.partition("?")[0]', "path"),
    ],
    slow=Slow(mounts_by_scanning, make_large_input),
)

"""Total the disk usage of every directory.

`files` are `(path, size)` pairs, with segments separated by `/` and none empty; if a path
repeats, only its last size counts. A file uses its size rounded up to whole blocks of `block`
bytes. A directory exists if a file lies beneath it, and the root, named `.`, always does.
Return a dict from each directory's path to `(bytes used, number of files)`, counting everything
beneath it at any depth.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def on_disk(size: int, block: int) -> int:
    return (size + block - 1) // block * block


def parents_of(path: str) -> list[str]:
    parents = ["."]
    cut = path.find("/")
    while cut != -1:
        parents.append(path[:cut])
        cut = path.find("/", cut + 1)
    return parents


def directory_usage(files: list[tuple[str, int]], block: int) -> dict[str, tuple[int, int]]:
    usage = {".": (0, 0)}
    for path, size in dict(files).items():
        for parent in parents_of(path):
            used, count = usage.get(parent, (0, 0))
            usage[parent] = (used + on_disk(size, block), count + 1)
    return usage


def usage_by_scanning(files: list[tuple[str, int]], block: int) -> dict[str, tuple[int, int]]:
    sizes = dict(files)
    directories = {"."}
    for path in sizes:
        directories.update(parents_of(path))
    usage = {}
    for directory in sorted(directories):
        used = 0
        count = 0
        for path, size in sizes.items():
            if directory in parents_of(path):
                used += on_disk(size, block)
                count += 1
        usage[directory] = (used, count)
    return usage


def make_input(rng: Random) -> tuple[list[tuple[str, int]], int]:
    folders = rng.choices(["", "a/", "a/", "ab/", "a/b/", "a/b/c/", "b/a/"], k=rng.randint(0, 7))
    files = [
        (folder + rng.choice("xy"), rng.choice([0, 1, 3, 4, 5, 8, 9, 20])) for folder in folders
    ]
    return files, rng.choice([1, 4, 4, 8])


def make_large_input(rng: Random) -> tuple[list[tuple[str, int]], int]:
    return [
        (f"d{rng.randrange(30)}/s{rng.randrange(2500)}/f{n}", rng.randrange(9000))
        for n in range(16_000)
    ], 512


PROGRAM = Program(
    entry=directory_usage,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "dict(files).items()", "files"),
        Bug(Category.WRONG_RETURN, "return parents", "return parents[-2:]"),
        Bug(
            Category.TYPE_ERROR,
            "(size + block - 1) // block * block",
            "round(size / block) * block",
        ),
    ],
    slow=Slow(usage_by_scanning, make_large_input),
)

"""Return the `paths` that a list of glob `rules` selects, in their order.

Paths and patterns are non-empty segments separated by `/`, and a pattern must match the whole
path. A segment that is exactly `**` matches any number of whole segments, even none. Within
other segments `*` matches any run of characters, even an empty one, and `?` exactly one; dots
are not special. A rule that starts with `!` deselects what the rest of it matches. The last
rule that matches a path decides, and a path that none matches is not selected.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def match_name(pattern: str, name: str) -> bool:
    if not pattern:
        return not name
    if pattern[0] == "*":
        return any(match_name(pattern[1:], name[cut:]) for cut in range(len(name) + 1))
    if not name or pattern[0] not in ("?", name[0]):
        return False
    return match_name(pattern[1:], name[1:])


def match_segments(pattern: list[str], path: list[str]) -> bool:
    if not pattern:
        return not path
    if pattern[0] == "**":
        if match_segments(pattern[1:], path):
            return True
        return bool(path) and match_segments(pattern, path[1:])
    if not path or not match_name(pattern[0], path[0]):
        return False
    return match_segments(pattern[1:], path[1:])


def select_by_globs(paths: list[str], rules: list[str]) -> list[str]:
    selected = []
    for path in paths:
        keep = False
        for rule in rules:
            if match_segments(rule.removeprefix("!").split("/"), path.split("/")):
                keep = not rule.startswith("!")
        if keep:
            selected.append(path)
    return selected


def make_input(rng: Random) -> tuple[list[str], list[str]]:
    paths = [
        "a.py",
        "ab.py",
        "a.pyc",
        "src",
        "src/a.py",
        "src/b.c",
        "src/x/a.py",
        "x/y/z/b.c",
        "x/a",
    ]
    patterns = [
        "**",
        "*",
        "**/*.py",
        "src/**",
        "*/?.*",
        "**/a*",
        "src/*",
        "**/x/**",
        "?.py",
        "**/b.c",
    ]
    rules = [
        rng.choice(["", "!"] if n else [""]) + rng.choice(patterns)
        for n in range(rng.randint(1, 4))
    ]
    return rng.sample(paths, rng.randint(2, 7)), rules


PROGRAM = Program(
    entry=select_by_globs,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "match_segments(pattern, path[1:])",
            "match_segments(pattern[1:], path[1:])",
        ),
        Bug(Category.WRONG_RETURN, "return not path", "return True"),
        Bug(Category.RECURSION, "range(len(name) + 1)", "range(len(name))"),
        Bug(
            Category.WRONG_VARIABLE,
            'keep = not rule.startswith("!")',
            'keep = keep or not rule.startswith("!")',
        ),
    ],
)

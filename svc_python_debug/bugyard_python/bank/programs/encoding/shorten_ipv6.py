"""Rewrite an IPv6 address in its short form.

`address` has eight `:`-separated groups of one to four hex digits, in either case. One `::` may
stand for one or more zero groups. A second `::`, or a wrong number of groups, raises
ValueError; nothing else is ever wrong. In the result, groups are in lower case without leading
zeros, and the longest run of two or more zero groups (the first, in a tie) is replaced by `::`.
A lone zero group stays `0`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def read_groups(text: str) -> list[int]:
    if not text:
        return []
    return [int(group, 16) for group in text.split(":")]


def expand(address: str) -> list[int]:
    left, gap, right = address.partition("::")
    head, tail = read_groups(left), read_groups(right)
    missing = 8 - len(head) - len(tail)
    if "::" in right or (missing < 1 if gap else missing != 0):
        raise ValueError("not eight groups")
    return head + [0] * missing + tail


def longest_zero_run(groups: list[int]) -> tuple[int, int]:
    best_start, best_size = 0, 0
    size = 0
    for index, group in enumerate(groups):
        size = size + 1 if group == 0 else 0
        if size > best_size:
            best_start, best_size = index - size + 1, size
    return best_start, best_size


def shorten_ipv6(address: str) -> str:
    groups = expand(address)
    texts = [format(group, "x") for group in groups]
    start, size = longest_zero_run(groups)
    if size < 2:
        return ":".join(texts)
    return ":".join(texts[:start]) + "::" + ":".join(texts[start + size :])


def make_input(rng: Random) -> tuple[str]:
    count = rng.choices([8, 7, 9], [30, 1, 1])[0]
    groups = rng.choices(["0", "0", "0000", "1", "0DB8", "a0", "ffff"], k=count)
    if rng.random() < 0.5:
        return (":".join(groups),)
    if rng.random() < 0.08:
        return ("::".join(groups[:3]),)
    start = rng.choice([0, 0, 1, 2, 4, 6, 7])
    stop = start + rng.choices([0, 1, 2, 4, 8], [1, 6, 5, 3, 2])[0]
    return (":".join(groups[:start]) + "::" + ":".join(groups[stop:]),)


PROGRAM = Program(
    entry=shorten_ipv6,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "    if not text:\n        return []\n", ""),
        Bug(
            Category.WRONG_VARIABLE,
            "size + 1 if group == 0 else 0",
            "size + 1 if group == 0 else size",
        ),
        Bug(Category.TYPE_ERROR, 'format(group, "x")', "str(group)"),
    ],
)

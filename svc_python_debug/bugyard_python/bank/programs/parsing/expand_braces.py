"""Expand the braces of a shell-like `pattern`, whose braces are always balanced.

`{a,b}` stands for each of its comma-separated alternatives in turn. An alternative may be empty
or hold further braces, and a group with no comma has one alternative. A group that is exactly
`{M..N}`, two runs of digits, counts from M to N inclusive, downwards if N is smaller; if M
starts with `0`, every number is padded with zeros to the length of M. Commas outside braces are
ordinary. Return all the expansions, repeats included, with the leftmost group varying slowest.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def split_group(pattern: str, opening: int) -> tuple[list[str], int]:
    options = [""]
    depth = 0
    position = opening + 1
    while depth > 0 or pattern[position] != "}":
        char = pattern[position]
        if char == "{":
            depth += 1
        elif char == "}":
            depth -= 1
        if char == "," and depth == 0:
            options.append("")
        else:
            options[-1] += char
        position += 1
    return options, position


def count_range(first: str, last: str) -> list[str]:
    step = 1 if int(first) <= int(last) else -1
    width = len(first) if first.startswith("0") else 0
    return [str(number).zfill(width) for number in range(int(first), int(last) + step, step)]


def expand_braces(pattern: str) -> list[str]:
    opening = pattern.find("{")
    if opening == -1:
        return [pattern]
    options, closing = split_group(pattern, opening)
    first, _, last = pattern[opening + 1 : closing].partition("..")
    if first.isdigit() and last.isdigit():
        options = count_range(first, last)
    tails = expand_braces(pattern[closing + 1 :])
    results = []
    for option in options:
        for middle in expand_braces(option):
            results += [pattern[:opening] + middle + tail for tail in tails]
    return results


def make_group(rng: Random, depth: int) -> str:
    if rng.random() < 0.35:
        return rng.choice(
            ["{1..3}", "{9..10}", "{10..8}", "{08..10}", "{2..2}", "{01..0}", "{1..x}", "{x..1}"]
        )
    options = rng.choices(["a", "b", "", "js", "7"], k=rng.randint(1, 3))
    if depth and rng.random() < 0.4:
        options[rng.randrange(len(options))] += make_group(rng, depth - 1)
    return "{" + ",".join(options) + "}"


def make_input(rng: Random) -> tuple[str]:
    groups = [
        make_group(rng, 1) + rng.choice(["", "-", ","])
        for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 2]))
    ]
    return (rng.choice(["", "f", "log_", "a/"]) + "".join(groups) + rng.choice(["", "z"]),)


PROGRAM = Program(
    entry=expand_braces,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "in expand_braces(option):", "in [option]:"),
        Bug(Category.TYPE_ERROR, "int(first) <= int(last)", "first <= last"),
        Bug(
            Category.RECURSION, "expand_braces(pattern[closing + 1 :])", "[pattern[closing + 1 :]]"
        ),
        Bug(Category.MISSING_EDGE_CASE, 'char == "," and depth == 0', 'char == ","'),
    ],
)

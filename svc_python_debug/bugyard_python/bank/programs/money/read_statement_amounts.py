"""Read amounts as bank statements print them, into minor units.

Spaces around a text are ignored. A negative amount has exactly one of these marks: a leading `-`,
enclosing parentheses, or a trailing ` DR`. Inside the mark comes an optional `$`, then the whole
part: digits, either ungrouped, or grouped by commas with one to three digits first and exactly
three in each later group. Leading zeros are allowed. A point and one to `decimals` digits may
follow. Return, for each text, the value times 10 to the power `decimals` as an int, or None if the
text has any other form.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def split_sign(text: str) -> tuple[int, str]:
    if text.startswith("-"):
        return -1, text[1:]
    if text.startswith("(") and text.endswith(")"):
        return -1, text[1:-1]
    if text.endswith(" DR"):
        return -1, text[:-3]
    return 1, text


def is_whole_part(text: str) -> bool:
    first, *others = text.split(",")
    if not first.isdigit() or (others and len(first) > 3):
        return False
    return all(len(group) == 3 and group.isdigit() for group in others)


def read_amount(text: str, decimals: int) -> int | None:
    sign, body = split_sign(text.strip())
    whole, point, fraction = body.removeprefix("$").partition(".")
    if not is_whole_part(whole):
        return None
    if point and not (fraction.isdigit() and len(fraction) <= decimals):
        return None
    return sign * int(whole.replace(",", "") + fraction.ljust(decimals, "0"))


def read_statement_amounts(texts: list[str], decimals: int) -> list[int | None]:
    return [read_amount(text, decimals) for text in texts]


def make_text(rng: Random) -> str:
    good = [
        str(rng.randint(0, 99)),
        "0",
        "007",
        "4500",
        f"{rng.choice([1, 25, 999])},{rng.randint(0, 999):03d}",
        "1,200,000",
    ]
    whole = rng.choice(
        good if rng.random() < 0.8 else ["", "1234,567", "1,23", "1,2345", ",100", "1,0x0"]
    )
    fraction = rng.choice(["", "", "", ".5", ".5", ".05", ".29", ".125", "."])
    shape = rng.choice(
        ["{}", "{}", "{}", "-{}", "({})", "{} DR", " {} ", " -{}", "({}", "{})", "-{} DR"]
    )
    return shape.format(rng.choice(["", "$"]) + whole + fraction)


def make_input(rng: Random) -> tuple[object, ...]:
    return [make_text(rng) for _ in range(rng.randint(1, 6))], rng.choice([0, 2, 2, 2, 3])


PROGRAM = Program(
    entry=read_statement_amounts,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, 'fraction.ljust(decimals, "0")', "fraction.zfill(decimals)"),
        Bug(Category.MISSING_EDGE_CASE, "if point and not", "if point and fraction and not"),
        Bug(Category.WRONG_RETURN, "return -1, text[:-3]", "return -1, text[:-2]"),
    ],
)

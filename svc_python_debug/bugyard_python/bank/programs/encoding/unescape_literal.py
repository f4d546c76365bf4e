r"""Decode the backslash escapes in `text`, and return the code points of the result.

`\n` and `\t` are a newline and a tab, and `\\` is one backslash. `\x` takes exactly two hex
digits and `\u` exactly four, in either case; with fewer it raises ValueError. A backslash
before one to three octal digits (as many as are there) gives that code. Before any other
character, or at the end, a backslash stays as it is.

Afterwards, a code from 0xD800 to 0xDBFF directly followed by one from 0xDC00 to 0xDFFF becomes
the one code point that the UTF-16 pair stands for. Unpaired ones stay.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program

SIMPLE = {"n": 10, "t": 9, "\\": 92}
HEX_WIDTHS = {"x": 2, "u": 4}


def leading_digits(text: str, allowed: str) -> str:
    for index, char in enumerate(text):
        if char.lower() not in allowed:
            return text[:index]
    return text


def read_escape(rest: str) -> tuple[int, int]:
    letter = rest[:1]
    if letter in SIMPLE:
        return SIMPLE[letter], 1
    if letter in HEX_WIDTHS:
        width = HEX_WIDTHS[letter]
        digits = leading_digits(rest[1 : width + 1], "0123456789abcdef")
        if len(digits) < width:
            raise ValueError("too few hex digits")
        return int(digits, 16), width + 1
    digits = leading_digits(rest[:3], "01234567")
    if digits:
        return int(digits, 8), len(digits)
    return 92, 0


def join_surrogates(codes: list[int]) -> list[int]:
    joined: list[int] = []
    for code in codes:
        if joined and 0xD800 <= joined[-1] <= 0xDBFF and 0xDC00 <= code <= 0xDFFF:
            high = joined.pop() - 0xD800
            joined.append(0x10000 + high * 1024 + code - 0xDC00)
        else:
            joined.append(code)
    return joined


def unescape_literal(text: str) -> list[int]:
    codes = []
    index = 0
    while index < len(text):
        if text[index] == "\\":
            code, used = read_escape(text[index + 1 :])
        else:
            code, used = ord(text[index]), 0
        codes.append(code)
        index += used + 1
    return join_surrogates(codes)


def make_input(rng: Random) -> tuple[str]:
    pool = [
        "n",
        "1",
        "8",
        "a",
        r"\n",
        r"\t",
        r"\\",
        r"\x4A",
        r"\u00e9",
        r"\0",
        r"\12",
        r"\101",
        r"\q",
    ]
    highs = [r"\ud800", r"\uD83D", r"\udbff", r"\ud7ff", r"\udc00"]
    lows = [r"\udc00", r"\uDE00", r"\udfff", r"\ue000", r"\udbff"]
    pool += [rng.choice(highs) + rng.choice(lows) for _ in range(4)]
    ending = rng.choices(["", "\\", r"\x4", r"\u12fz"], [18, 3, 1, 1])[0]
    return ("".join(rng.choices(pool, k=rng.randint(1, 6))) + ending,)


PROGRAM = Program(
    entry=unescape_literal,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "int(digits, 8)", "int(digits)"),
        Bug(Category.WRONG_RETURN, "return 92, 0", "return 92, 1"),
        Bug(Category.MISSING_EDGE_CASE, "rest[:1]", "rest[0]"),
        Bug(Category.WRONG_VARIABLE, "joined.pop() - 0xD800", "joined[-1] - 0xD800"),
    ],
)

"""Split a filter expression into `(kind, value, offset)` tokens; the offset counts from 0.

Spaces only separate tokens, and each token is as long as it can be. Digits give `number` with
an int value, or a float if a dot and at least one more digit follow. A letter or `_`, followed
by letters, digits and `_`, gives `name` with its text, except that `and`, `or` and `not` in any
case give `keyword` with the word in lower case. `<=`, `>=`, `!=`, `<`, `>` and `=` give
`operator` with their text. Any other character gives `error` with that character.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def skip(text: str, position: int, allowed: str) -> int:
    while position < len(text) and text[position].lower() in allowed:
        position += 1
    return position


def read_number(text: str, start: int) -> tuple[int | float, int]:
    end = skip(text, start, "0123456789")
    if text[end : end + 1] == "." and text[end + 1 : end + 2].isdigit():
        end = skip(text, end + 1, "0123456789")
        return float(text[start:end]), end
    return int(text[start:end]), end


def read_token(text: str, start: int) -> tuple[str, int | float | str, int]:
    char = text[start]
    if char.isdigit():
        number, end = read_number(text, start)
        return "number", number, end
    if char.isalpha() or char == "_":
        end = skip(text, start, "abcdefghijklmnopqrstuvwxyz0123456789_")
        word = text[start:end]
        if word.lower() in ("and", "or", "not"):
            return "keyword", word.lower(), end
        return "name", word, end
    pair = text[start : start + 2]
    if pair in ("<=", ">=", "!="):
        return "operator", pair, start + 2
    kind = "operator" if char in "<>=" else "error"
    return kind, char, start + 1


def tokenize_filter(text: str) -> list[tuple[str, int | float | str, int]]:
    tokens = []
    position = skip(text, 0, " ")
    while position < len(text):
        kind, value, end = read_token(text, position)
        tokens.append((kind, value, position))
        position = skip(text, end, " ")
    return tokens


def make_input(rng: Random) -> tuple[str]:
    pool = [
        "age",
        "_Id2",
        "AND",
        "or",
        "Not",
        "order",
        "12",
        "0.25",
        "3.",
        "<",
        ">=",
        "!=",
        "=",
        "!",
        "<=",
        ">",
    ]
    pieces = rng.choices(pool, k=rng.randint(0, 10))
    return ("".join(rng.choice(["", " ", " ", "  "]) + piece for piece in pieces),)


PROGRAM = Program(
    entry=tokenize_filter,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, " and text[end + 1 : end + 2].isdigit()", ""),
        Bug(Category.WRONG_RETURN, '"keyword", word.lower(), end', '"keyword", word, end'),
        Bug(Category.TYPE_ERROR, "float(text[start:end]), end", "int(float(text[start:end])), end"),
        Bug(Category.MISSING_EDGE_CASE, 'skip(text, 0, " ")', "0"),
    ],
)

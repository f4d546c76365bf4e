"""Decode a URL-encoded form into a dict.

Items are separated by `&`, and empty ones are ignored. An item is split at its first `=`;
without one its value is None. In names and values `+` is a space, and `%` with two hex digits
of either case is the character with that code; any other `%` is literal, and nothing is decoded
twice.

A decoded name that ends in `[]` loses that ending. A name's entry is the list of all its
values, in order, if it has several or was ever written with `[]`, and otherwise its single
value.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def unquote(text: str) -> str:
    decoded = ""
    index = 0
    while index < len(text):
        digits = text[index + 1 : index + 3].lower()
        is_code = len(digits) == 2 and all(digit in "0123456789abcdef" for digit in digits)
        if text[index] == "%" and is_code:
            decoded += chr(int(digits, 16))
            index += 3
        else:
            decoded += text[index].replace("+", " ")
            index += 1
    return decoded


def decode_form_body(body: str) -> dict[str, str | list[str | None] | None]:
    values: dict[str, list[str | None]] = {}
    listed = set()
    for item in body.split("&"):
        if not item:
            continue
        raw_name, equals, raw_value = item.partition("=")
        name = unquote(raw_name)
        if name.endswith("[]"):
            name = name[:-2]
            listed.add(name)
        values.setdefault(name, []).append(unquote(raw_value) if equals else None)
    return {
        name: found if len(found) > 1 or name in listed else found[0]
        for name, found in values.items()
    }


def make_input(rng: Random) -> tuple[str]:
    names = ["q", "q", "id", "id[]", "tag%5B%5D", "a+b"]
    values = [
        "",
        "=",
        "=1",
        "=x+y",
        "=1%2B1",
        "=%2b",
        "=%2541",
        "=9%",
        "=%4",
        "=%zz",
        "=a=b",
        "=%26c",
    ]
    items = [rng.choice(names) + rng.choice(values) for _ in range(rng.randint(1, 5))]
    return (rng.choice(["&", "&", "&&"]).join(items) + rng.choice(["", "", "&"]),)


PROGRAM = Program(
    entry=decode_form_body,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_RETURN, "return decoded", 'return decoded.replace("+", " ")'),
        Bug(Category.MISSING_EDGE_CASE, "len(digits) == 2 and ", ""),
        Bug(Category.WRONG_VARIABLE, 'if name.endswith("[]")', 'if raw_name.endswith("[]")'),
        Bug(Category.MISSING_EDGE_CASE, "if equals else None", "if equals and raw_value else None"),
    ],
)

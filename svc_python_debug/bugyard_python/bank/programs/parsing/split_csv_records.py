"""Split CSV `text` into records, each a list of fields.

Fields are separated by `delimiter` and records by a newline. A field whose first character is
`"` is quoted: up to the closing quote, delimiters and newlines are ordinary and `""` is one
quote. Text after the closing quote is added to the field as it is. Any other quote is an
ordinary character.

An unquoted empty field is None, and a quoted one is the empty string. Lines with no characters
at all give no record, and the last record needs no newline. A quote that is never closed raises
ValueError.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def read_quoted(text: str, position: int) -> tuple[str, int]:
    value = ""
    while position < len(text):
        if text[position] != '"':
            value += text[position]
            position += 1
        elif text[position + 1 : position + 2] == '"':
            value += '"'
            position += 2
        else:
            return value, position + 1
    raise ValueError("unclosed quote")


def read_field(text: str, position: int, delimiter: str) -> tuple[str | None, int]:
    quoted = text.startswith('"', position)
    value = ""
    if quoted:
        value, position = read_quoted(text, position + 1)
    while position < len(text) and text[position] not in (delimiter, "\n"):
        value += text[position]
        position += 1
    if not value and not quoted:
        return None, position
    return value, position


def read_record(text: str, position: int, delimiter: str) -> tuple[list[str | None], int]:
    field, position = read_field(text, position, delimiter)
    fields = [field]
    while text.startswith(delimiter, position):
        field, position = read_field(text, position + 1, delimiter)
        fields.append(field)
    return fields, position + 1


def split_csv_records(text: str, delimiter: str) -> list[list[str | None]]:
    records = []
    position = 0
    while position < len(text):
        fields, position = read_record(text, position, delimiter)
        if fields != [None]:
            records.append(fields)
    return records


def make_input(rng: Random) -> tuple[str, str]:
    delimiter = rng.choice(",;")
    pool = ["", "", "a", " 12", '""', '"a,b"', '"x""y"', '"l\nm"', '5"', '"q"r', "c;d", '""""']
    lines = [
        delimiter.join(rng.choices(pool, k=rng.randint(1, 3))) for _ in range(rng.randint(1, 4))
    ]
    return "\n".join(lines) + rng.choices(["", "\n", '\n"z'], [7, 5, 1])[0], delimiter


PROGRAM = Program(
    entry=split_csv_records,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_RETURN, "if not value and not quoted:", "if not value:"),
        Bug(Category.MISSING_EDGE_CASE, "if fields != [None]:", "if any(fields):"),
        Bug(Category.MISSING_EDGE_CASE, "text[position + 1 : position + 2]", "text[position + 1]"),
    ],
)

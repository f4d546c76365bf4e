"""Split a command `line` into words.

Unquoted spaces separate words. Between single quotes every character is literal. Between double
quotes a backslash is dropped before `"` or another backslash, which is then literal, and is
kept before anything else. Outside quotes a backslash is dropped and makes the next character
literal. Quoted and unquoted parts that touch form one word, and empty quotes make an empty
word. An unquoted `#` where a new word would start ends the line. An unclosed quote, or a
backslash with nothing after it, raises ValueError.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def read_quotes(line: str, start: int) -> tuple[str, int]:
    quote = line[start]
    text = ""
    index = start + 1
    while index < len(line):
        if line[index] == quote:
            return text, index + 1
        if quote == '"' and line[index : index + 2] in ('\\"', "\\\\"):
            index += 1
        text += line[index]
        index += 1
    raise ValueError("unclosed quote")


def read_part(line: str, index: int) -> tuple[str, int]:
    if line[index] in "'\"":
        return read_quotes(line, index)
    if line[index] != "\\":
        return line[index], index + 1
    if index + 1 == len(line):
        raise ValueError("nothing to escape")
    return line[index + 1], index + 2


def split_command_line(line: str) -> list[str]:
    words: list[str] = []
    in_word = False
    index = 0
    while index < len(line):
        if line[index] == " ":
            in_word = False
            index += 1
            continue
        if line[index] == "#" and not in_word:
            break
        if not in_word:
            words.append("")
        part, index = read_part(line, index)
        words[-1] += part
        in_word = True
    return words


def make_input(rng: Random) -> tuple[str]:
    pool = [
        "cp",
        "-v",
        "'a b'",
        '"c d"',
        "''",
        '""',
        r"e\ f",
        r'"g\"h"',
        r"'i\\'",
        r'"j\k"',
        r'"\\"',
        "x#y",
        "#",
        r"\#",
    ]
    line = "".join(
        rng.choice(["", " ", " ", "  "]) + part for part in rng.choices(pool, k=rng.randint(1, 6))
    )
    return (line + rng.choices(["", " ", "\\", " 'z"], [16, 4, 1, 1])[0],)


PROGRAM = Program(
    entry=split_command_line,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, 'line[index] == "#" and not in_word', 'line[index] == "#"'),
        Bug(Category.MISSING_EDGE_CASE, "quote == '\"' and ", ""),
        Bug(
            Category.WRONG_RETURN, "    return words", "    return [word for word in words if word]"
        ),
    ],
)

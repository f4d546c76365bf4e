"""Read the `lines` of an INI file into `{section: {key: value}}`.

Lines are stripped first; those starting with `;` are comments. `[name]` opens or reopens a
section. A line with `=` sets a key: the text before the first `=`, stripped and in lower case,
to the text after it, stripped. The last setting wins. Other lines are ignored.

Settings before any header or under `[DEFAULT]` are defaults, wherever they stand: every section
has them unless it sets the key itself. `DEFAULT` is not in the result; a section with no
settings is. Values `yes` and `no`, in any case, become True and False; digits with at most one
leading `-` become an int; the rest stay strings.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def convert(value: str) -> bool | int | str:
    if value.lower() in ("yes", "no"):
        return value.lower() == "yes"
    if value.removeprefix("-").isdigit():
        return int(value)
    return value


def read_ini_sections(lines: list[str]) -> dict[str, dict[str, bool | int | str]]:
    sections: dict[str, dict[str, bool | int | str]] = {"DEFAULT": {}}
    current = sections["DEFAULT"]
    for raw in lines:
        line = raw.strip()
        if line.startswith(";"):
            continue
        if line.startswith("[") and line.endswith("]"):
            current = sections.setdefault(line[1:-1], {})
        elif "=" in line:
            key, value = line.split("=", 1)
            current[key.strip().lower()] = convert(value.strip())
    defaults = sections.pop("DEFAULT")
    return {name: {**defaults, **own} for name, own in sections.items()}


def make_input(rng: Random) -> tuple[list[str]]:
    keys = ["port=", "Port = ", " tls=", "tls =", "dsn=", ";dsn="]
    values = ["80", "-1", "yes", "No", " YES", "a=b", "", "-", "1.5", "[x]"]
    lines = []
    for header in rng.choices(
        ["[db]", "[db]", " [web] ", "[web]", "[DEFAULT]", "", "[x"], k=rng.randint(1, 4)
    ):
        lines.append(header)
        lines += [rng.choice(keys) + rng.choice(values) for _ in range(rng.randint(0, 3))]
    return (lines,)


PROGRAM = Program(
    entry=read_ini_sections,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "current = sections.setdefault(line[1:-1], {})",
            "current = sections[line[1:-1]] = {}",
        ),
        Bug(Category.TYPE_ERROR, 'value.removeprefix("-").isdigit()', "value.isdigit()"),
        Bug(Category.MISSING_EDGE_CASE, 'line.split("=", 1)', 'line.split("=")[:2]'),
        Bug(Category.TYPE_ERROR, 'return value.lower() == "yes"', "return bool(value)"),
    ],
)

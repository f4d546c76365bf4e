import ast

import pytest

from bugyard_python.authoring.injection.edits import all_edits
from bugyard_python.bank.listing import excerpt, normalise, without_names

LISTING = """def depth(tree, limit):
    if not tree:
        return 0
    total = 'é'
    for child in tree[1:]:
        if child < limit:
            total += depth(child, limit - 1)
    return total
"""


@pytest.mark.parametrize(
    ("kind", "category", "old", "new"),
    [
        ("move_boundary", "wrong_operator", "child < limit", "child <= limit"),
        ("shift_constant", "off_by_one", "[1:]", "[2:]"),
        ("drop_offset", "recursion", "limit - 1", "limit"),
        ("drop_guard", "recursion", "    if not tree:\n        return 0\n", ""),
        ("return_early", "wrong_return", "    return total", "        return total"),
    ],
)
def test_an_edit_changes_one_place_and_nothing_in_the_layout(kind, category, old, new):
    edits = {(e.kind, e.category, normalise(e.source)) for e in all_edits(LISTING)}
    assert (kind, category, LISTING.replace(old, new)) in edits


def test_an_excerpt_has_only_what_the_entry_reaches_and_no_comments():
    source = "from math import ceil, pi\nA = 2  # two\ndef f(x):\n  return ceil(x*A)\ndef g(): pi"
    expected = "from math import ceil\n\nA = 2\n\n\ndef f(x):\n    return ceil(x * A)\n"
    assert excerpt(source, "f") == expected


@pytest.mark.parametrize(
    "line",
    [
        """x = f"{row['a']!r:>{width}} {{braces}}\\n\\\\\"""",
        """x = f'say "{word}"'""",
        """x = f"{', '.join(f'''{n:02d}''' for n in ns)}\"""",
    ],
)
def test_f_strings_keep_their_meaning(line):
    assert ast.dump(ast.parse(normalise(line))) == ast.dump(ast.parse(line))


def test_f_strings_are_quoted_alike_on_every_python():
    assert normalise("""x = f"{d['k']}" + f"{y}" """) == """x = f"{d['k']}" + f'{y}'\n"""


def test_renaming_does_not_make_code_distinct():
    assert without_names(LISTING) == without_names(LISTING.replace("child", "kid"))
    assert without_names(LISTING) != without_names(
        LISTING.replace("child < limit", "limit < child")
    )

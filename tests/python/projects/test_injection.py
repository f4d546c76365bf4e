import ast
import re
from random import Random

import pytest

from bugyard_python.authoring.injection.in_projects import slips_by_function
from bugyard_shared.splices import spliced

SOURCE = '''"""A module with habits of its own."""
import math

LIMIT = 0x10


class Till:
    def add(self, price, count):
        # Refunds come through here too.
        self.check(price)

        self.count += count

        if count > 0 and (price - 1) * 2 < LIMIT:  # Cheap things only.
            self.log.append(("sold", 'twice', math.floor(price)))
            self.total += price * count
        self.seen = True
        return self.total

    def check(self, price):
        assert price
        self.count = len(self.log) + 1

    def undo(self):
        self.count = len(self.log) + 1
        spare = self.total
        return spare
'''


@pytest.fixture(scope="module")
def edited():
    streams = slips_by_function("till.py", SOURCE, Random(0)).values()
    return [(slip.kind, spliced(SOURCE, slip.splices)) for stream in streams for slip in stream]


def test_slips_drop_statements_and_conditions_and_span_two_places(edited):
    kinds = {kind for kind, _ in edited}
    assert {"drop_step", "drop_condition", "move_step", "move_boundary"} <= kinds
    assert any(kind.endswith("_twice") for kind in kinds)


def test_every_slip_keeps_the_files_comments_quotes_and_spacing(edited):
    for kind, text in edited:
        assert ast.dump(ast.parse(text)) != ast.dump(ast.parse(SOURCE))
        assert re.findall("#.*", text) == re.findall("#.*", SOURCE), kind
        assert "'sold'" not in text and '"twice"' not in text and "0x10" in text
        assert text.count("\n\n\n") == 1 and ":\n\n" not in text
        assert not re.search(r"[ (]\(\w+\)|[-+] 0\b", text), text


def test_no_slip_leaves_a_name_unused_or_undefined(edited):
    for _, text in edited:
        assert "math.floor" in text or "math.ceil" in text
        assert text.count("LIMIT") == text.count("spare") == 2
        assert "self.check(" in text

import unittest

import pytest
from pantry.amounts import parse_amount, scale


@pytest.mark.parametrize(("text", "amount"), [("250 g", 250), ("1.5 kg", 1500), (" 2 L ", 2000)])
def test_units(text, amount):
    assert parse_amount(text) == amount


def test_pieces_have_no_unit():
    assert parse_amount("1") == 1


def test_an_unknown_unit_is_refused():
    with pytest.raises(ValueError, match="cup"):
        parse_amount("1 cup")


def test_nothing_is_no_amount():
    with pytest.raises(ValueError, match="positive"):
        parse_amount("0 g")


def test_a_crumb_is_no_amount():
    with pytest.raises(ValueError, match="positive"):
        parse_amount("0.2 g")


class Scaling(unittest.TestCase):
    def test_doubling(self):
        self.assertEqual(scale(250, 4, 8), 500)

    def test_halving(self):
        self.assertEqual(scale(300, 4, 2), 150)

    def test_a_part_of_an_egg_is_an_egg(self):
        self.assertEqual(scale(2, 4, 1), 1)

    def test_thirds_round_up(self):
        self.assertEqual(scale(100, 3, 1), 34)

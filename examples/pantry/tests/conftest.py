from pathlib import Path

import pytest
from pantry.meals import read_recipe
from pantry.stock import Stock


@pytest.fixture
def stock():
    shelves = Stock()
    shelves.add("milk", "1 l", 9)
    shelves.add("milk", "300 ml", 3)
    shelves.add("flour", "1 kg", 90)
    shelves.add("eggs", "4", 12)
    return shelves


@pytest.fixture
def pancakes():
    return read_recipe(Path(__file__).with_name("pancakes.txt").read_text())

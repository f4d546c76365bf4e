import pytest
from pantry.meals import cook, needs, read_recipe, shopping_list


def test_a_recipe_is_read(pancakes):
    assert (pancakes.servings, pancakes.ingredients["milk"]) == (4, 500)


def test_a_food_named_twice_adds_up():
    assert read_recipe("serves 2\nsugar: 30 g\nsugar: 5 g").ingredients == {"sugar": 35}


def test_needs_follow_the_guests(pancakes):
    assert needs(pancakes, 3) == {"flour": 188, "milk": 375, "eggs": 2}


def test_nothing_to_buy(pancakes, stock):
    assert shopping_list(pancakes, 8, stock, 1) == {}


def test_only_what_lacks_is_bought(pancakes, stock):
    assert shopping_list(pancakes, 10, stock, 5) == {"milk": 250, "eggs": 1}


def test_milk_on_its_last_day_is_not_bought(pancakes, stock):
    assert shopping_list(pancakes, 4, stock, 9) == {}


def test_cooking_uses_the_stock(pancakes, stock):
    cook(pancakes, 4, stock, 2)
    assert [stock.available(food, 2) for food in ("flour", "milk", "eggs")] == [750, 800, 2]


def test_a_meal_that_lacks_eggs_uses_nothing(pancakes, stock):
    with pytest.raises(LookupError):
        cook(pancakes, 9, stock, 1)
    assert stock.available("flour", 1) == 1000


def test_a_meal_that_lacks_milk_uses_nothing(pancakes, stock):
    with pytest.raises(LookupError):
        cook(pancakes, 2, stock, 10)
    assert stock.available("flour", 10) == 1000

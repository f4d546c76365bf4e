"""Recipes, and cooking them from the stock."""

from dataclasses import dataclass

from pantry.amounts import parse_amount, scale
from pantry.stock import Stock


@dataclass
class Recipe:
    servings: int
    ingredients: dict[str, int]


def read_recipe(text: str) -> Recipe:
    """The first line is `serves N`, and each of the others `food: amount`."""
    heading, *lines = text.strip().splitlines()
    ingredients: dict[str, int] = {}
    for line in lines:
        food, _, amount = line.partition(":")
        ingredients[food] = ingredients.get(food, 0) + parse_amount(amount)
    return Recipe(int(heading.split()[1]), ingredients)


def needs(recipe: Recipe, guests: int) -> dict[str, int]:
    return {food: scale(n, recipe.servings, guests) for food, n in recipe.ingredients.items()}


def shopping_list(recipe: Recipe, guests: int, stock: Stock, day: int) -> dict[str, int]:
    lacking = {food: n - stock.available(food, day) for food, n in needs(recipe, guests).items()}
    return {food: amount for food, amount in lacking.items() if amount > 0}


def cook(recipe: Recipe, guests: int, stock: Stock, day: int) -> None:
    """Use all of the ingredients, or none."""
    if shopping_list(recipe, guests, stock, day):
        raise LookupError("something is missing")
    for food, amount in needs(recipe, guests).items():
        stock.use(food, amount, day)

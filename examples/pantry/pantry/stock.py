"""What is on the shelves."""

import json
from dataclasses import dataclass
from pathlib import Path

from pantry.amounts import parse_amount


@dataclass
class Batch:
    food: str
    amount: int
    last_day: int


class Stock:
    def __init__(self) -> None:
        self.batches: list[Batch] = []

    def add(self, food: str, amount: str, last_day: int) -> None:
        self.batches.append(Batch(food, parse_amount(amount), last_day))
        self.batches.sort(key=lambda batch: batch.last_day)

    def good(self, food: str, day: int) -> list[Batch]:
        return [batch for batch in self.batches if batch.food == food and batch.last_day >= day]

    def available(self, food: str, day: int) -> int:
        return sum(batch.amount for batch in self.good(food, day))

    def use(self, food: str, amount: int, day: int) -> None:
        if amount > self.available(food, day):
            raise LookupError(f"not enough {food}")
        for batch in self.good(food, day):
            taken = min(batch.amount, amount)
            batch.amount -= taken
            amount -= taken
        self.batches = [batch for batch in self.batches if batch.amount > 0]

    def save(self, path: Path) -> None:
        path.write_text(json.dumps([vars(batch) for batch in self.batches]))

    def load(self, path: Path) -> None:
        self.batches = [Batch(**fields) for fields in json.loads(path.read_text())]

"""Give each trade the price that was quoted last before it.

`quotes` are `(symbol, time, price)` and `trades` are `(symbol, time)`, both in any order. A
trade takes its symbol's latest quote at or before its own time; of quotes with the same time,
the one listed last. Return for each trade `(price, age of the quote)`, or None if there is no
such quote or it is more than `max_age` old.
"""

from bisect import bisect_right
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow

Quote = tuple[str, int, int]


def index_quotes(quotes: list[Quote]) -> dict[str, tuple[list[int], list[int]]]:
    books: dict[str, tuple[list[int], list[int]]] = {}
    for symbol, time, price in sorted(quotes, key=lambda quote: quote[1]):
        times, prices = books.setdefault(symbol, ([], []))
        times.append(time)
        prices.append(price)
    return books


def attach_last_quotes(
    quotes: list[Quote], trades: list[tuple[str, int]], max_age: int
) -> list[tuple[int, int] | None]:
    books = index_quotes(quotes)
    found: list[tuple[int, int] | None] = []
    for symbol, time in trades:
        times, prices = books.get(symbol, ([], []))
        index = bisect_right(times, time) - 1
        if index < 0 or time - times[index] > max_age:
            found.append(None)
        else:
            found.append((prices[index], time - times[index]))
    return found


def quotes_by_scanning(
    quotes: list[Quote], trades: list[tuple[str, int]], max_age: int
) -> list[tuple[int, int] | None]:
    found = []
    for symbol, time in trades:
        best: tuple[int, int] | None = None
        for quoted, when, price in quotes:
            age = time - when
            if quoted != symbol or age < 0 or age > max_age:
                continue
            if best is None or age <= best[1]:
                best = (price, age)
        found.append(best)
    return found


def make_input(rng: Random) -> tuple[list[Quote], list[tuple[str, int]], int]:
    quotes = [
        (rng.choice("AAAB"), rng.randint(1, 5), rng.randint(10, 30))
        for _ in range(rng.randint(0, 8))
    ]
    return (
        quotes,
        [(rng.choice("AAAB"), rng.randint(0, 7)) for _ in range(rng.randint(1, 5))],
        rng.randint(0, 4),
    )


def make_large_input(rng: Random) -> tuple[list[Quote], list[tuple[str, int]], int]:
    quotes = [(rng.choice("AB"), rng.randrange(400_000), rng.randrange(999)) for _ in range(36_000)]
    return quotes, [(rng.choice("AB"), rng.randrange(400_000)) for _ in range(5000)], 180_000


PROGRAM = Program(
    entry=attach_last_quotes,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE, "sorted(quotes, key=lambda quote: quote[1])", "sorted(quotes)"
        ),
        Bug(Category.MISSING_EDGE_CASE, "index < 0 or", "not times or"),
        Bug(Category.MISSING_EDGE_CASE, "books.get(symbol, ([], []))", "books[symbol]"),
    ],
    slow=Slow(quotes_by_scanning, make_large_input),
)

"""Right answers to `match_limit_orders`."""

from bisect import insort
from collections.abc import Callable
from heapq import heappop, heappush

Orders = list[tuple[str, int, int]]
Trades = list[tuple[int, int, int, int]]


def _trades(
    orders: Orders,
    add: Callable[[list[int], int], object],
    best: int,
    drop: Callable[[list[int]], object],
) -> Trades:
    """A book holds one number for each order, and `best` says at which end the next one is."""
    books: dict[bool, list[int]] = {True: [], False: []}
    left, trades, direction = [units for _, _, units in orders], [], -1 if best else 1
    for new, (side, price, _) in enumerate(orders):
        book, sign = books[side != "buy"], 1 if side == "buy" else -1
        while left[new] and book:
            waiting = direction * book[best] % len(orders)
            if sign * orders[waiting][1] > sign * price:
                break
            units = min(left[new], left[waiting])
            trades.append((new, waiting, orders[waiting][1], units))
            left[new] -= units
            left[waiting] -= units
            if not left[waiting]:
                drop(book)
        if left[new]:
            add(books[side == "buy"], direction * (new - sign * price * len(orders)))
    return trades


def quadratic_sort(orders: Orders) -> Trades:
    def add(book: list[int], order: int) -> None:
        book.append(order)
        book.sort()

    return _trades(orders, add, -1, list.pop)


def tolerated_insort(orders: Orders) -> Trades:
    return _trades(orders, insort, -1, list.pop)


def efficient_heaps(orders: Orders) -> Trades:
    return _trades(orders, heappush, 0, heappop)

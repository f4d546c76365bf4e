"""Right answers to `attach_last_quotes`."""

from collections import defaultdict
from operator import itemgetter

Quotes = list[tuple[str, int, int]]
Trades = list[tuple[str, int]]
Found = list[tuple[int, int] | None]


def quadratic_slices(quotes: Quotes, trades: Trades, max_age: int) -> Found:
    pending = sorted(quotes, key=itemgetter(1))
    latest = {}
    found: Found = [None] * len(trades)
    for index in sorted(range(len(trades)), key=lambda index: trades[index][1]):
        symbol, time = trades[index]
        while pending and pending[0][1] <= time:
            latest[pending[0][0]] = pending[0]
            pending = pending[1:]
        if symbol in latest and time - latest[symbol][1] <= max_age:
            found[index] = (latest[symbol][2], time - latest[symbol][1])
    return found


def quadratic_filter(quotes: Quotes, trades: Trades, max_age: int) -> Found:
    prices: dict[str, dict[int, int]] = defaultdict(dict)
    for symbol, time, price in quotes:
        prices[symbol][time] = price
    newest_first = {symbol: sorted(times, reverse=True) for symbol, times in prices.items()}
    found: Found = []
    for symbol, time in trades:
        last = next(filter(time.__ge__, newest_first.get(symbol, ())), None)
        found.append(
            None if last is None or time - last > max_age else (prices[symbol][last], time - last)
        )
    return found


def efficient_events(quotes: Quotes, trades: Trades, max_age: int) -> Found:
    events = [(time, False, index, symbol) for index, (symbol, time, _) in enumerate(quotes)]
    events += [(time, True, index, symbol) for index, (symbol, time) in enumerate(trades)]
    latest = {}
    found: Found = [None] * len(trades)
    for time, is_trade, index, symbol in sorted(events):
        if not is_trade:
            latest[symbol] = quotes[index]
        elif symbol in latest and time - latest[symbol][1] <= max_age:
            found[index] = (latest[symbol][2], time - latest[symbol][1])
    return found

"""Total an invoice, with VAT worked out once per rate.

Amounts are cents. A line is `(quantity, unit_price, percent_off, rate)`; a negative quantity is a
return. Every rounding is to the nearest cent, halves away from zero. A line's amount is quantity
times price less `percent_off` percent, rounded. Amounts are summed per VAT `rate` (a percentage).

`shipping` is added to the rate with the largest sum, the higher rate on a tie, or to rate 0 if
there are no lines and `shipping` is not 0. If `inclusive`, each sum already contains VAT: its net
is sum * 100 / (100 + rate), rounded, and the rest is VAT. Otherwise the sum is the net and the VAT
is `rate` percent of it, rounded.

Return a dict: `rates` is a list of `(rate, net, vat)` tuples by increasing rate, including sums of
0; `due` is all net plus all VAT, rounded to a multiple of `coin` (1 or more), halves away from
zero; `rounding` is `due` minus that total before rounding.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def divide(numerator: int, denominator: int) -> int:
    whole, rest = divmod(abs(numerator), denominator)
    if 2 * rest >= denominator:
        whole += 1
    return -whole if numerator < 0 else whole


def sums_by_rate(lines: list[tuple[int, int, int, int]]) -> dict[int, int]:
    sums: dict[int, int] = {}
    for quantity, unit_price, percent_off, rate in lines:
        amount = divide(quantity * unit_price * (100 - percent_off), 100)
        sums[rate] = sums.get(rate, 0) + amount
    return sums


def add_shipping(sums: dict[int, int], shipping: int) -> None:
    if shipping == 0:
        return
    if not sums:
        sums[0] = shipping
        return
    main = max(sums, key=lambda rate: (sums[rate], rate))
    sums[main] += shipping


def net_and_vat(amount: int, rate: int, inclusive: bool) -> tuple[int, int]:
    if inclusive:
        net = divide(amount * 100, 100 + rate)
        return net, amount - net
    return amount, divide(amount * rate, 100)


def invoice_vat_summary(
    lines: list[tuple[int, int, int, int]], shipping: int, inclusive: bool, coin: int
) -> dict[str, object]:
    sums = sums_by_rate(lines)
    add_shipping(sums, shipping)
    rates = []
    total = 0
    for rate in sorted(sums):
        net, vat = net_and_vat(sums[rate], rate, inclusive)
        rates.append((rate, net, vat))
        total += net + vat
    due = divide(total, coin) * coin
    return {"rates": rates, "due": due, "rounding": due - total}


def make_input(rng: Random) -> tuple[object, ...]:
    lines = [
        (
            rng.choice([-2, -1, 0, 1, 1, 2, 3]),
            rng.choice([50, 105, 199, 250]),
            rng.choice([0, 0, 10, 50, 100]),
            rng.choice([0, 7, 10, 20]),
        )
        for _ in range(rng.randint(0, 4))
    ]
    if lines and rng.random() < 0.3:
        lines.append((*lines[0][:3], rng.choice([5, 25])))
    return (
        lines,
        rng.choice([0, 0, 1, 45, 399, rng.randint(2, 500)]),
        rng.random() < 0.5,
        rng.choice([1, 5, 10]),
    )


PROGRAM = Program(
    entry=invoice_vat_summary,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "divide(quantity * unit_price * (100 - percent_off), 100)",
            "quantity * divide(unit_price * (100 - percent_off), 100)",
        ),
        Bug(
            Category.WRONG_RETURN,
            "return net, amount - net",
            "return net, divide(amount * rate, 100)",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "divmod(abs(numerator), denominator)",
            "divmod(numerator, denominator)",
        ),
        Bug(Category.WRONG_VARIABLE, "(sums[rate], rate)", "(rate, sums[rate])"),
    ],
)

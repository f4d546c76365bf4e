"""Write an amount of cents in words for a cheque.

The form is `<dollars> dollars and <cc>/100`, with `dollar` for exactly one, and the cents as two
digits; when there are no cents it is `<dollars> dollars only`. The dollars are in American English
words without "and" or commas: `zero`, hyphens from `twenty-one` to `ninety-nine`, and `hundred`,
`thousand` and `million`, as in `one thousand two hundred five`. Only the first letter of the
result is a capital. Amounts are below a billion dollars. Raises ValueError for a negative amount.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program

SMALL = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
TEENS = [
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
SCALES = [(1_000_000, "million"), (1000, "thousand"), (100, "hundred")]


def in_words(number: int) -> str:
    for size, label in SCALES:
        if number >= size:
            count, rest = divmod(number, size)
            head = f"{in_words(count)} {label}"
            return f"{head} {in_words(rest)}" if rest else head
    if number < 20:
        return (SMALL + TEENS)[number]
    tens = TENS[number // 10 - 2]
    return tens + "-" + SMALL[number % 10] if number % 10 else tens


def cheque_wording(amount: int) -> str:
    if amount < 0:
        raise ValueError("negative amount")
    dollars, cents = divmod(amount, 100)
    unit = "dollar" if dollars == 1 else "dollars"
    ending = f"and {cents:02d}/100" if cents else "only"
    return f"{in_words(dollars)} {unit} {ending}".capitalize()


def make_input(rng: Random) -> tuple[object, ...]:
    dollars = 0
    for _ in range(rng.choice([1, 2, 2, 3, 3])):
        dollars = dollars * 1000 + rng.choice(
            [0, 1, 20, 100, rng.randint(2, 21), rng.randint(1, 999), rng.randint(1, 999)]
        )
    if rng.random() < 0.08:
        return (rng.choice([-1, 0, -rng.randint(2, 999)]),)
    return (dollars * 100 + rng.choice([0, rng.randint(1, 9), rng.randint(10, 99)]),)


PROGRAM = Program(
    entry=cheque_wording,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            'f"{head} {in_words(rest)}" if rest else head',
            'f"{head} {in_words(rest)}"',
        ),
        Bug(Category.RECURSION, "{in_words(count)}", "{in_words(count % 100)}"),
        Bug(Category.TYPE_ERROR, "{cents:02d}", "{cents}"),
    ],
)

"""Check or complete international account numbers.

Each entry is first stripped of all spaces and put in upper case. It must then be two letters,
two digits or `??`, and one to eight letters or digits; otherwise its answer is `bad format`.
The right check digits are 98 minus a remainder, written with two digits. That is the remainder
modulo 97 of the number spelt by the part after the fourth character, the two letters and `00`,
with `A` written as 10 up to `Z` as 35.

If the entry has other digits there, the answer is `expected NN`. Otherwise it is the entry with
the right digits, in groups of four from the left separated by spaces. Return the answers in
order.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def remainder_of(text: str) -> int:
    remainder = 0
    for char in text:
        value = int(char, 36)
        shift = 10 if value < 10 else 100
        remainder = (remainder * shift + value) % 97
    return remainder


def complete(entry: str) -> str:
    compact = entry.replace(" ", "").upper()
    country, given, account = compact[:2], compact[2:4], compact[4:]
    if not country.isalpha() or not account.isalnum() or len(account) > 8:
        return "bad format"
    if given != "??" and not given.isdigit():
        return "bad format"
    check = str(98 - remainder_of(account + country + "00")).zfill(2)
    if given not in ("??", check):
        return "expected " + check
    whole = country + check + account
    return " ".join(whole[start : start + 4] for start in range(0, len(whole), 4))


def complete_account_numbers(entries: list[str]) -> list[str]:
    return [complete(entry) for entry in entries]


def make_input(rng: Random) -> tuple[list[str]]:
    entries = []
    for _ in range(rng.randint(1, 4)):
        country = rng.choice(["DE", "gb", "NL", "fr", "AT", "NO", "be", "X1"])
        account = "".join(rng.choices("00123456789AAbZ", k=rng.choice([0, 1, 3, 4, 5, 7, 8, 8, 9])))
        right = f"{98 - remainder_of(account + country + '00'):02}"
        given = rng.choice([right, right, right, "??", "??", "??", "42", "07", "4?"])
        entries.append(country + given + rng.choice(["", "", "", " ", " ", " ", "-"]) + account)
    return (entries,)


PROGRAM = Program(
    entry=complete_account_numbers,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, ".zfill(2)", ""),
        Bug(
            Category.WRONG_VARIABLE,
            "whole = country + check + account",
            "whole = country + given + account",
        ),
        Bug(Category.MISSING_EDGE_CASE, 'entry.replace(" ", "")', "entry.strip()"),
    ],
)

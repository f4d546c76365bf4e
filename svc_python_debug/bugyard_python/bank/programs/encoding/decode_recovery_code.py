"""Decode a recovery code that a person has typed into a list of bytes.

Hyphens and case are ignored; `O` is read as `0`, and `I` and `L` as `1`. Each symbol is worth
its position in `0123456789ABCDEFGHJKMNPQRSTVWXYZ`; any other raises ValueError, as does a code
without symbols.

The last symbol is a check, and the others carry 5 bits each, most significant first. Every 8
bits make a byte, and bits left over are dropped. The check is right if it equals the sum of
each other symbol's value times its position (from 1), modulo 31. Return `(bytes, whether the
check is right)`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LOOKALIKES = {"O": "0", "I": "1", "L": "1"}


def symbol_values(code: str) -> list[int]:
    symbols = code.replace("-", "").upper()
    if not symbols:
        raise ValueError("empty code")
    return [ALPHABET.index(LOOKALIKES.get(symbol, symbol)) for symbol in symbols]


def decode_recovery_code(code: str) -> tuple[list[int], bool]:
    *values, check = symbol_values(code)
    decoded = []
    buffer = 0
    held = 0
    total = 0
    for position, value in enumerate(values, start=1):
        total += position * value
        buffer = buffer * 32 + value
        held += 5
        if held >= 8:
            held -= 8
            byte, buffer = divmod(buffer, 2**held)
            decoded.append(byte)
    return decoded, total % 31 == check


def make_input(rng: Random) -> tuple[str]:
    body = "".join(rng.choices(ALPHABET + "oOiLlabz", k=rng.choice([1, 2, 3, 4, 5, 7, 8, 8, 9])))
    total = sum(n * value for n, value in enumerate(symbol_values(body), start=1))
    code = (
        body[:4] + rng.choice(["", "-"]) + body[4:] + ALPHABET[total % 31 + rng.choice([0, 0, 1])]
    )
    return (rng.choices([code, code + "U", "-", body[0]], [28, 1, 1, 1])[0],)


PROGRAM = Program(
    entry=decode_recovery_code,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "byte, buffer = divmod(buffer, 2**held)",
            "byte, buffer = buffer // 2**held, value",
        ),
        Bug(Category.MISSING_EDGE_CASE, ', "L": "1"}', "}"),
        Bug(
            Category.WRONG_RETURN,
            "return decoded, total",
            "return decoded + [buffer] * (held > 4), total",
        ),
    ],
)

"""Decode the one bencoded value that fills `text`.

An int is `i`, its usual decimal form and `e`; `-0`, leading zeros and no digits are invalid. A
string is its length in digits, `:` and that many characters. A list is `l`, its values and `e`.
A dict is `d`, alternating keys and values, and `e`; its keys must be strings in strictly
ascending order. Return the value. Anything else, including text that ends early or goes on
after the value, raises ValueError.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Decoder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def accept(self, char: str) -> bool:
        found = self.text.startswith(char, self.position)
        if found:
            self.position += 1
        return found

    def read_until(self, stop: str) -> str:
        end = self.text.index(stop, self.position)
        piece = self.text[self.position : end]
        self.position = end + 1
        return piece

    def read_int(self) -> int:
        digits = self.read_until("e")
        if str(int(digits)) != digits:
            raise ValueError("badly written int")
        return int(digits)

    def read_string(self) -> str:
        digits = self.read_until(":")
        if not digits.isdigit() or self.position + int(digits) > len(self.text):
            raise ValueError("bad length")
        start = self.position
        self.position += int(digits)
        return self.text[start : self.position]

    def read_dict(self) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        while not self.accept("e"):
            key = self.read_string()
            if entries and key <= max(entries):
                raise ValueError("keys out of order")
            entries[key] = self.read_value()
        return entries

    def read_value(self) -> Any:
        if self.accept("i"):
            return self.read_int()
        if self.accept("d"):
            return self.read_dict()
        if self.accept("l"):
            items = []
            while not self.accept("e"):
                items.append(self.read_value())
            return items
        return self.read_string()


def decode_bencode(text: str) -> Any:
    decoder = Decoder(text)
    value = decoder.read_value()
    if decoder.position < len(text):
        raise ValueError("text after the value")
    return value


def make_value(rng: Random, depth: int) -> str:
    shape = rng.choice(["is", "isld", "ld"][depth])
    if shape == "i":
        return f"i{rng.randint(-9, 30)}e"
    if shape == "s":
        return rng.choice(["0:", "1:e", "2:12", "3:a:b", "4:idle", "10:long piece"])
    keys = sorted(rng.sample(["a", "b", "e", "i"], rng.randint(depth - 1, 3)))
    parts = [(f"1:{key}" if shape == "d" else "") + make_value(rng, depth - 1) for key in keys]
    return shape + "".join(parts) + "e"


def make_input(rng: Random) -> tuple[str]:
    text = make_value(rng, rng.choice([0] + [2] * 9))
    if rng.random() < 0.1:
        return (
            rng.choice(
                [text[:-1], text + "e", "i-0e", "li03ee", "d1:a0:1:a0:e", "d1:b0:1:a0:e", "3:ab"]
            ),
        )
    return (text,)


PROGRAM = Program(
    entry=decode_bencode,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "items.append(self.read_value())",
            'items.append(self.read_int() if self.accept("i") else self.read_string())',
        ),
        Bug(Category.TYPE_ERROR, "        return int(digits)", "        return digits"),
        Bug(Category.WRONG_RETURN, "            return items", "            return items or None"),
    ],
)

"""Compress `text` with a dictionary of phrases that grows as it goes.

The dictionary starts with the characters of `alphabet` (distinct, and covering the text),
numbered from 0. Repeatedly, the longest phrase in the dictionary that starts the remaining text
is consumed and its number sent. Then, if text remains and the dictionary has fewer than `limit`
phrases, that phrase plus the next character is added under the next number.

Sending a number costs the bits needed to write the dictionary's highest number at that moment,
before the addition, and at least 1. Return `(numbers sent, total cost in whole bytes, rounded
up)`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def code_width(phrase_count: int) -> int:
    return max(1, (phrase_count - 1).bit_length())


def dictionary_compress(text: str, alphabet: str, limit: int) -> tuple[list[int], int]:
    numbers = {char: index for index, char in enumerate(alphabet)}
    sent = []
    bits = 0
    phrase = ""
    for char in text:
        if phrase + char in numbers:
            phrase += char
            continue
        sent.append(numbers[phrase])
        bits += code_width(len(numbers))
        if len(numbers) < limit:
            numbers[phrase + char] = len(numbers)
        phrase = char
    if phrase:
        sent.append(numbers[phrase])
        bits += code_width(len(numbers))
    return sent, (bits + 7) // 8


def compress_by_searching(text: str, alphabet: str, limit: int) -> tuple[list[int], int]:
    phrases = list(alphabet)
    sent = []
    bits = 0
    position = 0
    while position < len(text):
        best = phrases.index(text[position])
        for number, phrase in enumerate(phrases):
            if text.startswith(phrase, position) and len(phrase) > len(phrases[best]):
                best = number
        sent.append(best)
        bits += code_width(len(phrases))
        position += len(phrases[best])
        if position < len(text) and len(phrases) < limit:
            phrases.append(phrases[best] + text[position])
    return sent, (bits + 7) // 8


def make_input(rng: Random) -> tuple[str, str, int]:
    alphabet = rng.choice(["a", "ab", "ba", "abc", "tgca"])
    size = rng.randint(1, 20) if rng.random() < 0.93 else 0
    return "".join(rng.choices(alphabet, k=size)), alphabet, rng.choice([2, 4, 5, 6, 8, 9, 30])


def make_large_input(rng: Random) -> tuple[str, str, int]:
    return "".join(rng.choices("abcdefgh", k=90_000)), "abcdefgh", 32_768


PROGRAM = Program(
    entry=dictionary_compress,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "(bits + 7) // 8", "round(bits / 8)"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "max(1, (phrase_count - 1).bit_length())",
            "phrase_count.bit_length()",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "numbers[phrase + char] = len(numbers)",
            "numbers[phrase + char] = len(sent)",
        ),
    ],
    slow=Slow(compress_by_searching, make_large_input),
)

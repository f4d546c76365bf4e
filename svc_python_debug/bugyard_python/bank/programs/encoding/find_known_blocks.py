"""Find the blocks of a file that a receiver already has.

`data` is a list of bytes. The checksum of a window of `size` (1 or more) bytes is `b * 65536 +
a`, where `a` is the sum of the bytes and `b` the sum of each byte times its weight: `size` for
the first, down to 1 for the last. Both are taken modulo `modulus`.

Try the windows from offset 0. If a window's checksum is in `known`, record `(offset, index of
its first occurrence in known)` and go on with the window just after its end; otherwise move on
by one byte. Only whole windows count. Return the records.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def window_checksums(data: list[int], size: int, modulus: int) -> list[int]:
    checksums = []
    plain = 0
    weighted = 0
    for index, byte in enumerate(data):
        leaving = data[index - size] if index >= size else 0
        plain = (plain + byte - leaving) % modulus
        weighted = (weighted + plain - size * leaving) % modulus
        if index + 1 >= size:
            checksums.append(weighted * 65536 + plain)
    return checksums


def find_known_blocks(
    data: list[int], size: int, modulus: int, known: list[int]
) -> list[tuple[int, int]]:
    places: dict[int, int] = {}
    for index, checksum in enumerate(known):
        places.setdefault(checksum, index)
    found = []
    resume = 0
    for offset, checksum in enumerate(window_checksums(data, size, modulus)):
        if offset >= resume and checksum in places:
            found.append((offset, places[checksum]))
            resume = offset + size
    return found


def blocks_by_recomputing(
    data: list[int], size: int, modulus: int, known: list[int]
) -> list[tuple[int, int]]:
    found = []
    offset = 0
    while offset + size <= len(data):
        plain = 0
        weighted = 0
        for index in range(size):
            plain += data[offset + index]
            weighted += (size - index) * data[offset + index]
        checksum = weighted % modulus * 65536 + plain % modulus
        if checksum in known:
            found.append((offset, known.index(checksum)))
            offset += size
        else:
            offset += 1
    return found


def make_input(rng: Random) -> tuple[list[int], int, int, list[int]]:
    data = rng.choices([0, 1, 7, 7, 200], k=rng.randint(1, 12))
    size, modulus = rng.randint(1, 4), rng.choice([7, 251, 256])
    pool = [*window_checksums(data, size, modulus), 65537]
    return data, size, modulus, rng.choices(pool, k=rng.randint(1, 5))


def make_large_input(rng: Random) -> tuple[list[int], int, int, list[int]]:
    data = [rng.randrange(256) for _ in range(30_000)]
    checksums = window_checksums(data, 7000, 65521)
    known = [rng.choice(checksums[:999]), rng.choice(checksums[-999:])]
    known += [rng.randrange(65521 * 65536) for _ in range(7000)]
    rng.shuffle(known)
    return data, 7000, 65521, known


PROGRAM = Program(
    entry=find_known_blocks,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE,
            "data[index - size] if index >= size else 0",
            "data[index - size]",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "places.setdefault(checksum, index)",
            "places[checksum] = index",
        ),
        Bug(Category.WRONG_VARIABLE, "resume = offset + size", "resume += size"),
    ],
    slow=Slow(blocks_by_recomputing, make_large_input),
)

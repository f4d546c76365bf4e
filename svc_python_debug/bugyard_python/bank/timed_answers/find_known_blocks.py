"""Right answers to `find_known_blocks`."""

from itertools import accumulate

Records = list[tuple[int, int]]


def quadratic_sum_of_a_slice(data: list[int], size: int, modulus: int, known: list[int]) -> Records:
    before, wanted = [0, *accumulate(data)], set(known)
    records, at = [], 0
    while at + size <= len(data):
        weighted = sum(before[at + 1 : at + size + 1]) - size * before[at]
        checksum = weighted % modulus * 65536 + (before[at + size] - before[at]) % modulus
        if checksum in wanted:
            records.append((at, known.index(checksum)))
        at += size if checksum in wanted else 1
    return records


def _checksums(data: list[int], size: int, modulus: int) -> list[int]:
    once = [0, *accumulate(data)]
    twice = list(accumulate(once))
    return [
        (twice[at + size] - twice[at] - size * once[at]) % modulus * 65536
        + (once[at + size] - once[at]) % modulus
        for at in range(len(data) - size + 1)
    ]


def quadratic_in_list(data: list[int], size: int, modulus: int, known: list[int]) -> Records:
    records: Records = []
    for at, checksum in enumerate(_checksums(data, size, modulus)):
        if (not records or at >= records[-1][0] + size) and checksum in known:
            records.append((at, known.index(checksum)))
    return records


def efficient_prefix_sums(data: list[int], size: int, modulus: int, known: list[int]) -> Records:
    places = {checksum: index for index, checksum in reversed(list(enumerate(known)))}
    records: Records = []
    for at, checksum in enumerate(_checksums(data, size, modulus)):
        if (not records or at >= records[-1][0] + size) and checksum in places:
            records.append((at, places[checksum]))
    return records

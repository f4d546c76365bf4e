"""Right answers to `keyed_list_patch`."""

from bisect import bisect_left


def _places(old: list[int], new: list[int]) -> list[int]:
    if len(set(old)) < len(old) or len(set(new)) < len(new):
        raise ValueError("a key repeats")
    places = {key: at for at, key in enumerate(old)}
    return [places[key] for key in new if key in places]


def _counts(old: list[int], new: list[int], kept: int, still: int) -> dict[str, int]:
    return {"remove": len(old) - kept, "insert": len(new) - kept, "move": kept - still}


def quadratic_max_of_a_slice(old: list[int], new: list[int]) -> dict[str, int]:
    places, longest = _places(old, new), [0] * (len(old) + 1)
    for place in places:
        longest[place + 1] = max(longest[: place + 1]) + 1
    return _counts(old, new, len(places), max(longest))


def quadratic_index(old: list[int], new: list[int]) -> dict[str, int]:
    kept, known = len(_places(old, new)), set(old)
    tails: list[int] = []
    for place in map(old.index, filter(known.__contains__, new)):
        length = bisect_left(tails, place)
        tails[length : length + 1] = [place]
    return _counts(old, new, kept, len(tails))


def efficient_fenwick(old: list[int], new: list[int]) -> dict[str, int]:
    places, tree = _places(old, new), [0] * (len(old) + 1)
    for place in places:
        node, longest = place, 0
        while node:
            longest = max(longest, tree[node])
            node -= node & -node
        node = place + 1
        while node < len(tree):
            tree[node] = max(tree[node], longest + 1)
            node += node & -node
    return _counts(old, new, len(places), max(tree))

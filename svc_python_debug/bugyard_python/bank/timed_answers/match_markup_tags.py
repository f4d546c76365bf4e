"""Right answers to `match_markup_tags`."""

from collections import Counter, defaultdict


def quadratic_in_stack(tags: list[str]) -> list[int | None]:
    names: list[str] = []
    places: list[int] = []
    partners: list[int | None] = [None] * len(tags)
    for at, tag in enumerate(map(str.lower, tags)):
        if tag.endswith("/"):
            partners[at] = at
        elif not tag.startswith("/"):
            names.append(tag)
            places.append(at)
        elif tag[1:] in names:
            while names.pop() != tag[1:]:
                places.pop()
            opening = places.pop()
            partners[at], partners[opening] = opening, at
    return partners


def quadratic_slices(tags: list[str]) -> list[int | None]:
    stack: list[tuple[str, int]] = []
    depths = defaultdict(list)
    partners: list[int | None] = [None] * len(tags)
    for at, tag in enumerate(map(str.lower, tags)):
        if tag.endswith("/"):
            partners[at] = at
        elif not tag.startswith("/"):
            depths[tag].append(len(stack))
            stack.append((tag, at))
        elif depths[tag[1:]]:
            depth = depths[tag[1:]][-1]
            partners[at], partners[stack[depth][1]] = stack[depth][1], at
            for name, _ in stack[depth:]:
                depths[name].pop()
            stack = stack[:depth]
    return partners


def efficient_counter(tags: list[str]) -> list[int | None]:
    stack: list[tuple[str, int]] = []
    still_open: Counter[str] = Counter()
    partners: dict[int, int] = {}
    for at, tag in enumerate(tags):
        name = tag.strip("/").lower()
        if tag.endswith("/"):
            partners[at] = at
        elif not tag.startswith("/"):
            stack.append((name, at))
            still_open[name] += 1
        while tag.startswith("/") and still_open[name] and at not in partners:
            other, opening = stack.pop()
            still_open[other] -= 1
            if other == name:
                partners.update({at: opening, opening: at})
    return [partners.get(at) for at in range(len(tags))]

"""Right answers to `detect_renames`."""

from collections import defaultdict
from collections.abc import Callable
from heapq import heappop, heappush

Folder = dict[str, int]
Entries = list[tuple[str, str | None, str | None]]


def _compare(old: Folder, new: Folder, take: Callable[[int], str | None]) -> Entries:
    entries: Entries = []
    left = old.keys() - new.keys()
    for name in sorted(new):
        if name in old:
            if old[name] != new[name]:
                entries.append(("changed", name, name))
        elif new[name] and (source := take(new[name])) is not None:
            left.remove(source)
            entries.append(("renamed", source, name))
        else:
            entries.append(("added", None, name))
    return entries + [("deleted", name, None) for name in sorted(left)]


def quadratic_index(old: Folder, new: Folder) -> Entries:
    names = sorted(old.keys() - new.keys())
    ids = [old[name] for name in names]

    def take(content: int) -> str | None:
        try:
            place = ids.index(content)
        except ValueError:
            return None
        del ids[place]
        return names.pop(place)

    return _compare(old, new, take)


def tolerated_pop_first(old: Folder, new: Folder) -> Entries:
    names = defaultdict(list)
    for name in sorted(old.keys() - new.keys()):
        names[old[name]].append(name)
    return _compare(old, new, lambda content: names[content].pop(0) if names[content] else None)


def efficient_heaps(old: Folder, new: Folder) -> Entries:
    names: dict[int, list[str]] = defaultdict(list)
    for name in old.keys() - new.keys():
        heappush(names[old[name]], name)
    return _compare(old, new, lambda content: heappop(names[content]) if names[content] else None)


def quadratic_slices(old: Folder, new: Folder) -> Entries:
    names = defaultdict(list)
    for name in sorted(old.keys() - new.keys()):
        names[old[name]].append(name)

    def take(content: int) -> str | None:
        first, names[content] = names[content][:1], names[content][1:]
        return first[0] if first else None

    return _compare(old, new, take)

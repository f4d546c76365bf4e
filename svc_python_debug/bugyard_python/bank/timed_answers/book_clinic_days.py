"""Right answers to `book_clinic_days`."""

from bisect import bisect_left

Requests = list[tuple[int, int]]


def quadratic_index(capacity: list[int], requests: Requests) -> list[int | None]:
    left, has_room = list(capacity), [places > 0 for places in capacity]
    given: list[int | None] = []
    for earliest, latest in requests:
        try:
            day = has_room.index(True, max(earliest, 0), max(latest + 1, 0))
        except ValueError:
            given.append(None)
            continue
        left[day] -= 1
        has_room[day] = left[day] > 0
        given.append(day)
    return given


def tolerated_delete(capacity: list[int], requests: Requests) -> list[int | None]:
    left, open_days = list(capacity), [day for day, places in enumerate(capacity) if places]
    given: list[int | None] = []
    for earliest, latest in requests:
        place = bisect_left(open_days, earliest)
        if place == len(open_days) or (day := open_days[place]) > latest:
            given.append(None)
            continue
        left[day] -= 1
        if not left[day]:
            del open_days[place]
        given.append(day)
    return given


def efficient_tree(capacity: list[int], requests: Requests) -> list[int | None]:
    size, left = len(capacity), list(capacity)
    tree = [size] * size + [day if places else size for day, places in enumerate(capacity)]
    for node in range(size - 1, 0, -1):
        tree[node] = min(tree[2 * node], tree[2 * node + 1])
    given: list[int | None] = []
    for earliest, latest in requests:
        day = _least(tree, max(earliest, 0) + size, min(latest + 1, size) + size)
        given.append(day if day < size else None)
        if day < size:
            left[day] -= 1
            node = 0 if left[day] else day + size
            tree[node] = size
            while (node := node // 2) and tree[node] == day:
                tree[node] = min(tree[2 * node], tree[2 * node + 1])
    return given


def _least(tree: list[int], low: int, high: int) -> int:
    least = len(tree) // 2
    while low < high:
        if low % 2 and tree[low] < least:
            least = tree[low]
        if high % 2 and tree[high - 1] < least:
            least = tree[high - 1]
        low, high = (low + 1) // 2, high // 2
    return least

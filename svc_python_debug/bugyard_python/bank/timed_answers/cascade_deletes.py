"""Right answers to `cascade_deletes`."""

from collections import defaultdict, deque

Links = list[tuple[int, int, str]]


def _outcome(links: Links, gone: set[int]) -> tuple[str, list[int]]:
    blocking = {row for row, to, rule in links if rule == "restrict" and to in gone} - gone
    return ("blocked", sorted(blocking)) if blocking else ("deleted", sorted(gone))


def _followers(links: Links) -> dict[int, list[int]]:
    followers = defaultdict(list)
    for row, to, rule in links:
        if rule == "cascade":
            followers[to].append(row)
    return followers


def quadratic_in_list(links: Links, targets: list[int]) -> tuple[str, list[int]]:
    followers, gone = _followers(links), list(set(targets))
    for row in gone:
        gone.extend(follower for follower in followers[row] if follower not in gone)
    return _outcome(links, set(gone))


def quadratic_rounds(links: Links, targets: list[int]) -> tuple[str, list[int]]:
    followers, gone, fresh = _followers(links), set(targets), set(targets)
    while fresh:
        fresh = {follower for row in fresh for follower in followers[row]} - gone
        gone = gone | fresh
    return _outcome(links, gone)


def efficient_queue(links: Links, targets: list[int]) -> tuple[str, list[int]]:
    incoming = defaultdict(set)
    for row, to, rule in links:
        incoming[to].add((row, rule))
    gone, queue = set(), deque(targets)
    while queue:
        if (row := queue.popleft()) not in gone:
            gone.add(row)
            queue.extend(follower for follower, rule in incoming[row] if rule == "cascade")
    return _outcome(links, gone)

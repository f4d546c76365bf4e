"""Right answers to `prune_watch_list`."""

from collections import Counter


def _parts(path: str) -> tuple[str, ...]:
    return tuple(part for part in path.split("/") if part not in ("", "."))


def quadratic_startswith(paths: list[str]) -> list[tuple[str, int]]:
    counts = Counter("/".join(["", *_parts(path), ""]) for path in paths)
    roots: tuple[str, ...] = ()
    covered = {}
    for folder in sorted(counts):
        if not folder.startswith(roots):
            roots += (folder,)
            covered[folder] = 0
        covered[roots[-1]] += counts[folder]
    return [(folder[:-1] or "/", covered[folder]) for folder in counts if folder in covered]


def efficient_prefixes(paths: list[str]) -> list[tuple[str, int]]:
    folders = [_parts(path) for path in paths]
    listed = set(folders)
    covered = Counter(
        next(folder[:depth] for depth in range(len(folder) + 1) if folder[:depth] in listed)
        for folder in folders
    )
    return [
        ("/" + "/".join(folder), covered[folder])
        for folder in dict.fromkeys(folders)
        if folder in covered
    ]

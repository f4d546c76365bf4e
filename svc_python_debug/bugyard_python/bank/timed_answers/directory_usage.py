"""Right answers to `directory_usage`."""

Files = list[tuple[str, int]]


def quadratic_count(files: Files, block: int) -> dict[str, tuple[int, int]]:
    sizes = dict(files)
    paths = sorted(sizes)
    used = [-(-sizes[path] // block) * block for path in paths]
    listed = "\n" + "\n".join(paths)
    usage = {".": (sum(used), len(used))}
    for first, path in enumerate(paths):
        while (path := path.rpartition("/")[0]) and path not in usage:
            count = listed.count(f"\n{path}/")
            usage[path] = (sum(used[first : first + count]), count)
    return usage


def efficient_joins(files: Files, block: int) -> dict[str, tuple[int, int]]:
    usage = {".": (0, 0)}
    for path, size in dict(files).items():
        parts = path.split("/")
        for depth in range(len(parts)):
            folder = "/".join(parts[:depth]) or "."
            used, count = usage.get(folder, (0, 0))
            usage[folder] = (used + (size + block - 1) // block * block, count + 1)
    return usage

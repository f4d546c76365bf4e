"""Right answers to `assign_mounts`."""

Found = list[tuple[int, str] | None]


def _segments(path: str) -> list[str]:
    return [segment for segment in path.split("/") if segment]


def _folder(path: str) -> str:
    return "/".join(["", *_segments(path), ""])


def quadratic_startswith(mounts: list[str], paths: list[str]) -> Found:
    places = {_folder(mount): index for index, mount in enumerate(mounts)}
    longest_first = sorted(places, key=len, reverse=True)
    found: Found = []
    for path in paths:
        folder = _folder(path.partition("?")[0])
        mount = next(filter(folder.startswith, longest_first), None)
        found.append((places[mount], "/" + folder[len(mount) : -1]) if mount else None)
    return found


def quadratic_search_text(mounts: list[str], paths: list[str]) -> Found:
    listed = "\n" + "\n".join(map(_folder, mounts)) + "\n"
    found: Found = []
    for path in paths:
        folder = mount = _folder(path.partition("?")[0])
        while mount and (place := listed.rfind(f"\n{mount}\n")) < 0:
            mount = mount[: mount.rfind("/", 0, -1) + 1]
        found.append(
            (listed.count("\n", 0, place), "/" + folder[len(mount) : -1]) if mount else None
        )
    return found


def efficient_prefixes(mounts: list[str], paths: list[str]) -> Found:
    places = {"/".join(_segments(mount)): index for index, mount in enumerate(mounts)}
    found: Found = []
    for path in paths:
        parts, best = _segments(path.split("?")[0]), None
        for depth in range(len(parts) + 1):
            if (prefix := "/".join(parts[:depth])) in places:
                best = (places[prefix], "/" + "/".join(parts[depth:]))
        found.append(best)
    return found

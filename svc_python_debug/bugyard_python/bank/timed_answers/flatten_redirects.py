"""Right answers to `flatten_redirects`."""

Ends = dict[int, tuple[int, int] | None]


def quadratic_in_path(redirects: dict[int, int]) -> Ends:
    ends: Ends = {}
    for page in redirects:
        path = []
        while page in redirects and page not in ends and page not in path:
            path.append(page)
            page = redirects[page]
        end = ends.get(page) if page in redirects else (page, 0)
        for hops, earlier in enumerate(reversed(path), 1):
            ends[earlier] = end and (end[0], end[1] + hops)
    return ends


def efficient_doubling(redirects: dict[int, int]) -> Ends:
    jumps = {page: (target, 1) for page, target in redirects.items()}
    for _ in range(len(redirects).bit_length()):
        for page, (target, hops) in jumps.items():
            if further := jumps.get(target):
                jumps[page] = (further[0], hops + further[1])
    return {page: None if jump[0] in redirects else jump for page, jump in jumps.items()}

"""Build the links of a pager for `total` items shown `per_page` (1 or more) to a page.

Pages count from 1, and there is always at least one. `current` is first clamped to the pages
that exist. Shown are the first page, the last page, and those at most `radius` (0 or more) from
the current one, ascending, each as its number in a string; the current one is in square
brackets. A gap of exactly one page shows that page, and a longer gap one `...`. The list starts
with `prev` unless the current page is the first, and ends with `next` unless it is the last.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def page_count(total: int, per_page: int) -> int:
    return max(1, (total + per_page - 1) // per_page)


def pager_links(total: int, per_page: int, current: int, radius: int) -> list[str]:
    last = page_count(total, per_page)
    here = min(max(current, 1), last)
    nearby = range(max(1, here - radius), min(last, here + radius) + 1)
    links = ["prev"] if here > 1 else []
    previous = 0
    for page in sorted({1, last, *nearby}):
        if page - previous == 2:
            links.append(str(page - 1))
        elif page - previous > 2:
            links.append("...")
        links.append(f"[{page}]" if page == here else str(page))
        previous = page
    if here < last:
        links.append("next")
    return links


def make_input(rng: Random) -> tuple[int, int, int, int]:
    per_page = rng.choice([1, 2, 5, 10, 25])
    pages = rng.choice([0, 0, 1, 2, 4, 6, 7, 9, 12, 15])
    total = max(0, pages * per_page + rng.randint(-1, 1))
    return total, per_page, rng.randint(-1, pages + 2), rng.randint(0, 2)


PROGRAM = Program(
    entry=pager_links,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE,
            "min(max(current, 1), last)",
            "max(current, 1)",
        ),
        Bug(Category.TYPE_ERROR, "{1, last, *nearby}", "[1, last, *nearby]"),
        Bug(Category.WRONG_VARIABLE, "if page == here", "if page == current"),
    ],
)

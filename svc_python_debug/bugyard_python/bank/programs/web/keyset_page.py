"""Return one page of a feed, addressed by cursor.

`posts` are `(id, score)` pairs with distinct ids, in any order. The feed runs from the highest
score to the lowest, and by ascending id within a score. A cursor is `score:id` and marks a
place in that order, whether or not such a post exists. Going forwards, the page is the first
`limit` (1 or more) posts strictly after the cursor; with `backwards`, the last `limit` strictly
before it. A cursor of None means the start of the feed, or its end when going backwards.

Return `(ids in feed order, cursor to continue with)`. That cursor names the page's last post,
or its first when going backwards, and is None if no more posts lie in that direction.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def decode_cursor(cursor: str) -> tuple[int, int]:
    score, post_id = cursor.split(":")
    return -int(score), int(post_id)


def encode_cursor(key: tuple[int, int]) -> str:
    return f"{-key[0]}:{key[1]}"


def keyset_page(
    posts: list[tuple[int, int]], cursor: str | None, limit: int, backwards: bool
) -> tuple[list[int], str | None]:
    keys = sorted((-score, post_id) for post_id, score in posts)
    if cursor is not None:
        mark = decode_cursor(cursor)
        keys = [key for key in keys if (key < mark if backwards else key > mark)]
    page = keys[-limit:] if backwards else keys[:limit]
    ids = [post_id for _, post_id in page]
    if len(keys) <= limit:
        return ids, None
    return ids, encode_cursor(page[0] if backwards else page[-1])


def make_input(rng: Random) -> tuple[list[tuple[int, int]], str | None, int, bool]:
    posts = [
        (n, rng.choice([-1, 0, 5, 5, 12])) for n in rng.sample(range(1, 14), rng.randint(0, 9))
    ]
    post_id, score = rng.choice([*posts, (7, 5), (10, 0)])
    cursor = f"{score}:{post_id}" if rng.random() < 0.8 else None
    return posts, cursor, rng.randint(1, 3), rng.random() < 0.5


PROGRAM = Program(
    entry=keyset_page,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_RETURN, "page[0] if backwards else page[-1]", "page[-1]"),
        Bug(Category.MISSING_EDGE_CASE, "len(keys) <= limit", "len(page) < limit"),
        Bug(Category.WRONG_VARIABLE, "key > mark", "key[0] > mark[0]"),
    ],
)

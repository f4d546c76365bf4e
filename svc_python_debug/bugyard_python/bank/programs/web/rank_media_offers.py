"""Rank the media types that a server `offers` by a client's `accept` header.

The header has comma-separated entries: a range (`type/subtype`, `type/*` or `*/*`), then
perhaps `;`-separated parameters, of which only `q=NUMBER` matters (default 1). Spaces around
each piece and the header's case are ignored. A blank header means `*/*`. Offers are in lower
case.

An offer's quality is that of the most specific range that covers it; of equal ranges the first
counts. Return `(offer, quality as a float)` for the offers with a quality above 0, best first,
ties in the server's order.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def read_accept(accept: str) -> dict[str, float]:
    if not accept.strip():
        return {"*/*": 1.0}
    qualities: dict[str, float] = {}
    for entry in accept.lower().split(","):
        media_range, *parameters = [piece.strip() for piece in entry.split(";")]
        quality = 1.0
        for parameter in parameters:
            if parameter.startswith("q="):
                quality = float(parameter[2:])
        qualities.setdefault(media_range, quality)
    return qualities


def quality_of(offer: str, qualities: dict[str, float]) -> float:
    for media_range in (offer, offer.split("/")[0] + "/*", "*/*"):
        if media_range in qualities:
            return qualities[media_range]
    return 0.0


def rank_media_offers(accept: str, offers: list[str]) -> list[tuple[str, float]]:
    qualities = read_accept(accept)
    rated = [(offer, quality_of(offer, qualities)) for offer in offers]
    return sorted((pair for pair in rated if pair[1] > 0), key=lambda pair: -pair[1])


def make_input(rng: Random) -> tuple[str, list[str]]:
    types = ["text/html", "text/csv", "image/png", "image/gif"]
    ranges = rng.choices([*types, "text/*", "Image/*", "*/*", "*/*"], k=rng.randint(0, 5))
    endings = ["", "", ";q=0", ";q=0", "; q=0.5", ";Q=0.8", ";v=2;q=0.25", ";v=3"]
    accept = ", ".join(name + rng.choice(endings) for name in ranges)
    return accept + rng.choice(["", " "]), rng.sample(types, rng.randint(1, 4))


PROGRAM = Program(
    entry=rank_media_offers,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE,
            "if media_range in qualities:",
            "if qualities.get(media_range):",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "qualities.setdefault(media_range, quality)",
            "qualities[media_range] = quality",
        ),
        Bug(Category.WRONG_RETURN, 'return {"*/*": 1.0}', "return {}"),
    ],
)

"""Remove the `reserved` IPv4 blocks from `network`, and return what is left.

Blocks are written `a.b.c.d/prefix`; address bits beyond the prefix may be set, and are ignored.
Reserved blocks may overlap, lie outside the network or contain it. Return the fewest blocks
that cover exactly the remaining addresses, in ascending order, each written with its first
address.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def read_block(text: str) -> tuple[int, int]:
    address, prefix = text.split("/")
    number = 0
    for octet in address.split("."):
        number = number * 256 + int(octet)
    size = 2 ** (32 - int(prefix))
    return number - number % size, size


def write_block(start: int, size: int) -> str:
    octets = [str((start >> shift) % 256) for shift in (24, 16, 8, 0)]
    return ".".join(octets) + "/" + str(33 - size.bit_length())


def free_blocks(start: int, size: int, taken: list[tuple[int, int]]) -> list[str]:
    inside = [
        (first, span) for first, span in taken if first < start + size and start < first + span
    ]
    if not inside:
        return [write_block(start, size)]
    if any(span >= size for _, span in inside):
        return []
    half = size // 2
    return free_blocks(start, half, inside) + free_blocks(start + half, half, inside)


def carve_subnets(network: str, reserved: list[str]) -> list[str]:
    start, size = read_block(network)
    return free_blocks(start, size, [read_block(block) for block in reserved])


def make_input(rng: Random) -> tuple[str, list[str]]:
    stem = rng.choice(["10.0.0", "192.168.7", "172.16.255"])
    reserved = [
        f"{stem}.{rng.randrange(36)}/{rng.choice([27, 29, 29, 30, 30, 31, 31, 32, 32])}"
        for _ in range(rng.randint(0, 4))
    ]
    return (
        f"{stem}.{rng.choice([0, 0, 5, 16, 24])}/{rng.choice([23, 26, 27, 27, 28, 28, 30])}",
        reserved,
    )


PROGRAM = Program(
    entry=carve_subnets,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE, "return number - number % size, size", "return number, size"
        ),
        Bug(
            Category.RECURSION,
            "free_blocks(start + half, half, inside)",
            "free_blocks(start + half, half, inside[1:])",
        ),
        Bug(Category.RECURSION, "any(span >= size", "any(span * 2 >= size"),
        Bug(Category.TYPE_ERROR, "half = size // 2", "half = size / 2"),
    ],
)

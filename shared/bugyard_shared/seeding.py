"""Randomness that is the same in every process."""

from hashlib import blake2b
from random import Random


def stable_hash(*parts: object) -> int:
    """A 64-bit hash of the parts' text."""
    text = "\x1f".join(map(str, parts)).encode(errors="surrogatepass")
    return int.from_bytes(blake2b(text, digest_size=8).digest())


def rng_for(*parts: object) -> Random:
    """A private generator for the thing that the parts name."""
    return Random(stable_hash(*parts))


def short_digest(*parts: object) -> str:
    """Ten hexadecimal digits that name the parts without revealing them."""
    return f"{stable_hash(*parts):016x}"[:10]

"""Means with 95% intervals that allow for problems sharing a source, and pass@k.

Nothing here is random: the same values give the same interval, in any order.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import comb, fsum, sqrt
from statistics import NormalDist, fmean, variance

_TAIL = 0.025
_Z = NormalDist().inv_cdf(1 - _TAIL)
_T_FOR_FEW_DEGREES = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706}
_NO_SPREAD = 1e-18


@dataclass(frozen=True)
class Estimate:
    """A mean over problems. With a single source there is no interval."""

    mean: float
    low: float | None
    high: float | None
    problems: int
    sources: int

    def interval(self, style: str = ".3f") -> str:
        return "" if self.low is None else f"[{self.low:{style}}, {self.high:{style}}]"

    def text(self, style: str = ".3f") -> str:
        return f"{self.mean:{style}} {self.interval(style)}".rstrip()


def pass_at(k: int, samples: int, solved: int) -> float:
    """The chance that `k` of the samples, drawn without replacement, include a solved one."""
    draws = comb(samples, k)
    return (draws - comb(samples - solved, k)) / draws


def estimate(values: Iterable[tuple[Hashable, float]], floor: float = 0.0) -> Estimate | None:
    """The mean of (source, value) pairs, if there are any. Values lie between `floor` and 1."""
    by_source: dict[Hashable, list[float]] = defaultdict(list)
    for source, value in values:
        by_source[source].append(value)
    clusters = list(by_source.values())
    if not clusters:
        return None
    pooled = [value for cluster in clusters for value in cluster]
    mean = fmean(pooled)
    if len(clusters) == 1:
        return Estimate(mean, None, None, len(pooled), 1)
    # Sources that agree by chance must not make the interval narrower than independence would.
    spread = max(_jackknife_variance(clusters), variance(pooled) / len(pooled))
    span = 1 - floor
    low, high = _interval((mean - floor) / span, spread / span**2, len(clusters))
    low, high = floor + max(low, 0.0) * span, floor + min(high, 1.0) * span
    return Estimate(mean, min(low, mean), max(high, mean), len(pooled), len(clusters))


def _jackknife_variance(clusters: Sequence[Sequence[float]]) -> float:
    """The variance of the mean, from how far it moves when each source in turn is left out."""
    total, count = fsum(map(fsum, clusters)), sum(map(len, clusters))
    moves = ((total - fsum(own)) / (count - len(own)) - total / count for own in clusters)
    return fsum(move**2 for move in moves) * (len(clusters) - 1) / len(clusters)


def _interval(share: float, spread: float, sources: int) -> tuple[float, float]:
    """Wilson's interval, at the number of independent trials that would have this variance."""
    if spread < _NO_SPREAD:
        # All values are equal, yet this share of sources could differ and have gone unseen.
        unseen = 1 - _TAIL ** (1 / sources)
        return share - unseen * share, share + unseen * (1 - share)
    pull = student_t(sources - 1) ** 2 * spread / (share * (1 - share))
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4)
    return (share + pull / 2 - reach) / (1 + pull), (share + pull / 2 + reach) / (1 + pull)


def student_t(degrees: int) -> float:
    """The 97.5th percentile of Student's t, to within 0.002, by Cornish and Fisher's series."""
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    series = fsum(term / degrees**power for power, term in enumerate(terms))
    return _T_FOR_FEW_DEGREES.get(degrees, series)

"""How likely a gap is, while some rules are still to be found."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple, Self

_FREEDOMS, _ITERATIONS, _LEAST_SCALE, _ROUND = (1.5, 4.0, 20.0), 4, 20.0, 5


class Noise(NamedTuple):
    """A total is met to the unit, or else its gap follows Student's t."""

    centre: float
    mean: float
    """Of the gaps that it was fitted to."""
    width: float
    power: float
    """A gap costs `power` times the log of 1 + ((gap - centre) / width)², and `miss`."""
    miss: float
    hit: float
    """The cost of no gap. Costs are negative log-likelihoods."""
    roundness: float
    """What a gap saves by being a multiple of five, as it is if only fees are missing from it."""

    @classmethod
    def of(cls, gaps: Sequence[int]) -> Self:
        fits = (cls._with_freedom(gaps, freedom) for freedom in _FREEDOMS)
        return min(fits, key=lambda noise: noise.cost(gaps))

    @classmethod
    def _with_freedom(cls, gaps: Sequence[int], freedom: float) -> Self:
        wrong = [gap for gap in gaps if gap] or [1]
        centre = median(wrong)
        scale = 1.4 * median(abs(gap - centre) for gap in wrong) + _LEAST_SCALE
        for _ in range(_ITERATIONS):
            weights = [(freedom + 1) / (freedom + ((gap - centre) / scale) ** 2) for gap in wrong]
            weighted = list(zip(weights, wrong, strict=True))
            centre = sum(weight * gap for weight, gap in weighted) / sum(weights)
            spread = sum(weight * (gap - centre) ** 2 for weight, gap in weighted)
            scale = math.sqrt(spread / len(wrong) + _LEAST_SCALE**2)
        width, power = scale * math.sqrt(freedom), (freedom + 1) / 2
        area = math.log(width * math.sqrt(math.pi)) + math.lgamma(freedom / 2) - math.lgamma(power)
        met = (gaps.count(0) + 0.5) / (len(gaps) + 1)
        chance = 1 / _ROUND
        rounds = max((sum(gap % _ROUND == 0 for gap in wrong) + 1) / (len(wrong) + _ROUND), chance)
        unround = math.log((1 - chance) / (1 - rounds))
        miss, saved = area - math.log1p(-met) + unround, unround + math.log(rounds / chance)
        return cls(centre, sum(gaps) / len(gaps), width, power, miss, -math.log(met), saved)

    def cost(self, gaps: Sequence[int]) -> float:
        """The centre is what the rules that are not yet found add, so it may follow the mean."""
        wrong = [gap for gap in gaps if gap]
        drift = sum(gaps) / len(gaps) - self.mean
        tails = min(self._tails(wrong, self.centre + shift) for shift in (0, drift))
        saved = self.roundness * [gap % _ROUND for gap in wrong].count(0)
        flat = self.miss * len(wrong) + self.hit * (len(gaps) - len(wrong))
        return self.power * tails + flat - saved

    def _tails(self, gaps: Sequence[int], centre: float) -> float:
        hypot, width = math.hypot, self.width
        logs = sum(map(math.log, [hypot(gap - centre, width) for gap in gaps]))
        return 2 * (logs - len(gaps) * math.log(width))

"""Rates with 95% intervals, from running sums.

Hands within a match are not independent, so the match is the unit: each gives a count and a total,
and the variance of the ratio comes from the delta method. Sums are whole numbers, so the figures
are exact and take constant memory.
"""

from collections.abc import Sequence
from math import pi, sqrt, tan
from statistics import NormalDist
from typing import TypedDict

_ENOUGH = 20  # With fewer matches, the spread itself is too uncertain to test by.
Count = tuple[int, int]  # So many, out of so many.


class Estimate(TypedDict):
    """A figure and its 95% interval. Each is None when there is too little to go on."""

    value: float | None
    low: float | None
    high: float | None


class Rate:
    """A ratio over matches, optionally paired with the same ratio in a baseline's matches."""

    def __init__(self) -> None:
        self._matches = self._baseline_matches = 0  # Those in which there was anything to count.
        self._sums = [0] * 4
        self._products = [[0] * 4 for _ in range(4)]

    def add(self, count: Count, baseline: Count = (0, 0)) -> None:
        row = (*count, *baseline)
        self._matches += count[1] > 0
        self._baseline_matches += baseline[1] > 0
        for i, one in enumerate(row):
            self._sums[i] += one
            for j, other in enumerate(row):
                self._products[i][j] += one * other

    def mean(self) -> Estimate:
        count, total = self._sums[:2]
        if not total:
            return Estimate(value=None, low=None, high=None)
        value = count / total
        if self._matches < 2:
            return Estimate(value=value, low=None, high=None)
        margin = _critical(0.05, self._matches) * sqrt(self._variance(self._weights(0)))
        return Estimate(value=value, low=value - margin, high=value + margin)

    def share(self) -> Estimate:
        """For a ratio between 0 and 1: Wilson's interval, which stays sound near either end."""
        count, total = self._sums[:2]
        if not total:
            return Estimate(value=None, low=None, high=None)
        share = count / total
        variance = self._variance(self._weights(0)) if self._matches > 1 else 0
        size = share * (1 - share) / variance if variance else self._matches
        z = _critical(0.05, max(2, self._matches))
        centre = (share + z * z / (2 * size)) / (1 + z * z / size)
        margin = z * sqrt(share * (1 - share) / size + (z / (2 * size)) ** 2) / (1 + z * z / size)
        low, high = max(0.0, centre - margin), min(1.0, centre + margin)
        return Estimate(value=share, low=min(low, share), high=max(high, share))

    def differs(self, risk: float) -> bool:
        """Whether it differs from the baseline by more than chance gives at this risk."""
        count, total, base_count, base_total = self._sums
        matches = min(self._matches, self._baseline_matches)
        if matches < _ENOUGH:
            return False
        weights = [a - b for a, b in zip(self._weights(0), self._weights(2), strict=True)]
        # A rare bid that happens never to fail shows no spread of its own, so the spread is also
        # taken as if the two were one rate. That alone (a score test, and McNemar's for paired
        # wins) makes too much of a few failures, so the gap must stand out against both.
        pooled = (count + base_count) / (total + base_total)
        if_alike = self._variance([1, -pooled, -1, pooled]) / (total * base_total)
        gap = abs(count / total - base_count / base_total)
        return gap > _critical(risk, matches) * sqrt(max(self._variance(weights), if_alike))

    def _weights(self, at: int) -> list[float]:
        count, total = self._sums[at : at + 2]
        weights = [0.0] * 4
        weights[at : at + 2] = 1 / total, -count / total**2
        return weights

    def _variance(self, weights: Sequence[float]) -> float:
        terms = [
            one * other * self._products[i][j]
            for i, one in enumerate(weights)
            for j, other in enumerate(weights)
        ]
        spread = sum(terms)
        if spread <= 1e-12 * sum(map(abs, terms)):  # Nothing but rounding.
            return 0.0
        return spread * self._matches / (self._matches - 1)


def _critical(risk: float, matches: int) -> float:
    """Student's t, by the first terms of its expansion about the normal."""
    z, freedom = NormalDist().inv_cdf(1 - risk / 2), matches - 1
    if freedom == 1:  # The expansion falls well short for two or three matches.
        return tan(pi * (1 - risk) / 2)
    if freedom == 2:
        return (1 - risk) * sqrt(2 / (risk * (2 - risk)))
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)

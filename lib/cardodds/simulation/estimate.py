"""The mean of a sample, with its standard error.

For n outcomes x with the mean m, the error is the root of the sum of (x - m)² / (n (n - 1)).
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum, isfinite, sqrt
from statistics import NormalDist
from typing import SupportsFloat

from cardodds.errors import InputError, sequence


@dataclass(frozen=True, repr=False)
class Estimate:
    """A simulated ``value``, its standard ``error``, and the number of ``trials`` behind it."""

    value: float
    error: float
    trials: int

    def interval(self, *, confidence: float = 0.95) -> tuple[float, float]:
        """The normal confidence interval. It is too narrow when few trials differ from the rest."""
        if not 0 < confidence < 1:
            raise InputError(f"confidence must lie between 0 and 1, not {confidence!r}")
        margin = NormalDist().inv_cdf((1 + confidence) / 2) * self.error
        return self.value - margin, self.value + margin

    def __repr__(self) -> str:
        return f"{self.value:.4f} (standard error {self.error:.4f}, {self.trials:,} trials)"


def estimate(outcomes: Iterable[SupportsFloat]) -> Estimate:
    """Estimate a mean from independent outcomes.

    >>> print(estimate([1, 2, 2, 1]))
    1.5000 (standard error 0.2887, 4 trials)
    """
    listed = sequence("outcomes", outcomes)
    try:
        values = [float(outcome) for outcome in listed]
    except (TypeError, ValueError, OverflowError):
        raise InputError("every outcome must be a finite number") from None
    trials = len(values)
    if trials < 2:
        raise InputError(f"a standard error needs at least 2 outcomes, not {trials}")
    if not all(map(isfinite, values)):
        raise InputError("every outcome must be a finite number")
    mean = fsum(values) / trials
    variance = fsum((value - mean) ** 2 for value in values) / (trials - 1)
    return Estimate(mean, sqrt(variance / trials), trials)

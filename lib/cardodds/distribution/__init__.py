"""The one type for a probability law on finitely many values, in exact fractions.

For a law p, the mean is the sum of x p(x), and the variance the sum of (x - mean)² p(x). Given
an event A, each p(x) in A is divided by P(A). The sum of two independent draws from p and q has
the law whose chance at z is the sum of p(x) q(z - x).
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from copy import copy
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from operator import neg
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast

from cardodds.distribution.bars import plot_bars
from cardodds.distribution.exact import (
    FLOAT_NOISE,
    add_up,
    as_numbers,
    exact_weights,
    mean_of,
    merge_floats,
    need_one_column,
    plain_value,
    whole_weights,
)
from cardodds.distribution.panel import law_panel
from cardodds.distribution.sums import convolve
from cardodds.errors import ImpossibleCondition, InputError
from cardodds.notation import Displayed, Panel, decimal, number

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Distribution"]

Value = TypeVar("Value", bound=Hashable)
Image = TypeVar("Image", bound=Hashable)


class Distribution(Displayed, dict[Value, Fraction]):
    """A law: a dict from each value to its exact chance. The chances add up to 1.

    ``a + b`` is the law of the sum of two independent draws, and ``a - b`` of their difference.
    A law shows itself as a table of at most twenty rows; ``dict(law)`` and :meth:`to_series` have
    them all. A float counts as the number that was meant: ``0.1`` as 1/10, ``1 / 3`` as a third.
    Computed floats that agree to twelve digits are one value, and such chances need add up to 1
    only so nearly.

    >>> die = Distribution.uniform(range(1, 7))
    >>> (die + die).probability(lambda total: total >= 10)
    Fraction(1, 6)
    >>> die.given(lambda face: face > 2).map(lambda face: face // 2)
    Value  Chance  Exactly
    1      25.00%      1/4  ████████████
    2      50.00%      1/2  ████████████████████████
    3      25.00%      1/4  ████████████
    Mean 2
    """

    _heading = "Value"

    def __init__(self, chances: Mapping[Value, Any] | Iterable[tuple[Value, Any]]) -> None:
        weights, rounded = exact_weights(chances)
        total = add_up(weights.values())
        if rounded and total != 1 and abs(total - 1) < FLOAT_NOISE:
            weights, total = _scaled(weights), Fraction(1)
        super().__init__(weights)
        if total != 1:
            near = f"1 {'+' if total > 1 else '-'} {decimal(abs(total - 1), 2)}"
            raise InputError(
                f"the chances add up to {near if abs(total - 1) < 0.001 else number(total)}, "
                "not to exactly 1: Distribution.from_weights scales them"
            )

    @classmethod
    def from_weights(
        cls, weights: Mapping[Image, Any] | Iterable[tuple[Image, Any]]
    ) -> "Distribution[Image]":
        """The law whose chances are in proportion to ``weights``, such as counts of hands.

        A value that is listed more than once gets the sum of its weights.

        >>> Distribution.from_weights({"ace": 4, "other": 48})["ace"]
        Fraction(1, 13)
        """
        exact, _ = exact_weights(weights)
        return _scaled(exact)

    @classmethod
    def uniform(cls, outcomes: Iterable[Image]) -> "Distribution[Image]":
        """The law of one of these equally likely outcomes. One listed twice is twice as likely."""
        if isinstance(outcomes, Mapping) or not isinstance(outcomes, Iterable):
            raise InputError(
                "uniform takes a list of outcomes, such as range(1, 7); "
                "for a dict of counts, use Distribution.from_weights"
            )
        need_one_column(outcomes)
        return _gathered((outcome, 1) for outcome in outcomes)

    def probability(self, event: Callable[[Value], object]) -> Fraction:
        """The chance that ``event(value)`` is true."""
        _need_function("probability", event)
        return add_up(chance for value, chance in self.items() if event(value))

    def given(self, event: Callable[[Value], object]) -> "Distribution[Value]":
        """The law once it is known that ``event(value)`` is true."""
        _need_function("given", event)
        kept = {value: chance for value, chance in self.items() if event(value)}
        if not any(kept.values()):
            raise ImpossibleCondition("no value that can occur satisfies the condition")
        return _scaled(kept)

    def map(self, function: Callable[[Value], Image]) -> "Distribution[Image]":
        """The law of ``function(value)``, in ascending order if its values have an order."""
        _need_function("map", function)
        return _gathered(zip(map(function, self), whole_weights(self.values()), strict=True))

    def mean(self) -> Fraction:
        """The average of the values, each weighted by its chance."""
        return mean_of(self)

    def variance(self) -> Fraction:
        """The mean squared distance from the mean."""
        square = add_up(value * value * chance for value, chance in as_numbers(self, "a variance"))
        return square - self.mean() ** 2

    def __add__(self, other: "Distribution[Any] | Fraction | float") -> "Distribution[Any]":
        if not isinstance(other, Distribution):
            if not isinstance(other, Real | Decimal):
                return NotImplemented
            other = Distribution({other: 1})
        law = from_counts(convolve(self, other))
        # Floats stay floats, or a test such as total <= 0.3 would fail on 3/10.
        return law.map(float) if any(isinstance(x, float) for x in (*self, *other)) else law

    __radd__ = __add__

    def __neg__(self) -> "Distribution[Any]":
        as_numbers(self, "a difference")
        return self.map(cast("Callable[[Value], Any]", neg))

    def __sub__(self, other: "Distribution[Any] | Fraction | float") -> "Distribution[Any]":
        return self + -other if isinstance(other, Distribution | Real | Decimal) else NotImplemented

    def __rsub__(self, other: Fraction | float) -> "Distribution[Any]":
        return -self + other if isinstance(other, Real | Decimal) else NotImplemented

    def __mul__(self, other: object) -> NoReturn:
        raise TypeError(
            "2 * law could mean two things: write law + law for two draws, "
            "or law.map(lambda x: 2 * x) for one draw doubled"
        )

    __rmul__ = __mul__

    def copy(self) -> "Distribution[Value]":
        """Another law with the same chances."""
        return copy(self)

    def named(self, heading: str) -> "Distribution[Value]":
        """The same law, whose table has ``heading`` over its values.

        >>> Distribution.uniform(["red", "black"]).named("Colour")
        Colour  Chance  Exactly
        black   50.00%      1/2  ████████████████████████
        red     50.00%      1/2  ████████████████████████
        """
        if not isinstance(heading, str):
            raise InputError(f"named takes a heading, such as 'Aces', not {heading!r}")
        law = self.copy()
        law._heading = heading
        return law

    def to_series(self) -> "pd.Series[float]":
        """The chances as floats in a pandas Series, indexed by value."""
        import pandas as pd

        values = pd.Index(list(self), tupleize_cols=False, name="value")
        return pd.Series([float(chance) for chance in self.values()], values, name="probability")

    def to_frame(self) -> "pd.DataFrame":
        """The same as a DataFrame, with the one column ``probability``."""
        return self.to_series().to_frame()

    def plot(self, *, ax: Any = None, **style: Any) -> Any:
        """Draw a bar for each value, in per cent, and return the matplotlib axes.

        ``style`` may have a ``title``, ``xlabel`` and ``ylabel``. The rest, such as ``color`` or
        ``label``, goes to ``Axes.bar``.
        """
        return plot_bars(self, ax, style)

    def _panel(self) -> Panel:
        return law_panel(self, self._heading)


def from_counts(counts: Mapping[Value, int]) -> Distribution[Value]:
    """The law in proportion to whole numbers that are known not to be negative."""
    total = sum(counts.values())
    if not total:
        raise InputError("a law needs at least one value with a chance above 0")
    # Many values share a count, and reducing a fraction is the slow step.
    chances = {count: Fraction(count, total) for count in set(counts.values())}
    law: Distribution[Value] = Distribution.__new__(Distribution)
    law.update(zip(counts, map(chances.__getitem__, counts.values()), strict=True))
    return law


def in_order(values: Iterable[Value]) -> list[Value]:
    """The values in ascending order or, if they have none, as they come."""
    listed: list[Any] = list(values)
    with suppress(TypeError):
        return sorted(listed)
    return listed


def _scaled(weights: Mapping[Value, Fraction]) -> Distribution[Value]:
    return from_counts(dict(zip(weights, whole_weights(weights.values()), strict=True)))


def _gathered(pairs: Iterable[tuple[Image, int]]) -> Distribution[Image]:
    counts: dict[Image, int] = {}
    for value, count in pairs:
        try:
            counts[value] = counts.get(value, 0) + count
        except TypeError:
            raise InputError(
                f"a law's values are keys of a dict, and {value!r} cannot be one: use a tuple"
            ) from None
    plain: dict[Image, int] = {}
    for value, count in zip(map(plain_value, counts), counts.values(), strict=True):
        plain[value] = plain.get(value, 0) + count
    plain = merge_floats(plain)
    return from_counts({value: plain[value] for value in in_order(plain)})


def _need_function(method: str, function: object) -> None:
    if not callable(function):
        raise InputError(
            f"{method} takes a function of the value, such as lambda x: x >= 2, not {function!r}"
        )

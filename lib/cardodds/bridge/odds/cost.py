"""What a count will cost, reckoned from the sizes of its tables and not from a clock.

So a question is answered or refused alike on every machine.
"""

from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from cardodds.bridge.odds.crosstab import EXCLUDED, Outcomes
from cardodds.bridge.odds.expression import Guarded, Leaf, Points, Total
from cardodds.bridge.odds.honours import Half
from cardodds.bridge.odds.lengths import Shapes
from cardodds.bridge.odds.limits import (
    MAX_PLACINGS,
    MAX_SECONDS,
    MAX_SECONDS_FOR_TWO,
    MAX_SPREADS,
    within,
)
from cardodds.bridge.odds.suits import SuitTables
from cardodds.bridge.odds.wide import EXACT

COUNTS_AT_ONCE = 12_000_000

# Seconds for one multiplication inside a matrix product, for one element in a pass over an array,
# and for one turn of a Python loop around such passes on one core.
_PRODUCT, _PASS, _TURN = 6e-11, 5e-9, 3e-5


def check_spreads(suits: Sequence[SuitTables]) -> None:
    within(prod(len(suit.spreads) for suit in suits), MAX_SPREADS, "spreads of special cards")
    most = prod(int(np.bincount(suit.spread_of, suit.ways).max()) for suit in suits)
    within(most, EXACT - 1, "placings of one spread")


def seconds_allowed(used: Sequence[Leaf]) -> int:
    """Less for a question on just two hands that counts more than the points of each."""
    seats = {leaf.seat for leaf in used if not isinstance(leaf, Total)}
    counted = {x.seat for x in used if isinstance(x, Points | Guarded) and x != Points(x.seat)}
    return MAX_SECONDS_FOR_TWO if len(seats) == len(counted) == 2 else MAX_SECONDS


def check_work(
    shapes: Shapes, halves: tuple[Half, Half], outcomes: Outcomes, chunks: int, allowed: int
) -> None:
    rows, columns = outcomes.table.shape
    spreads = prod(len(suit.spreads) for suit in shapes.suits)
    within(columns * spreads, MAX_PLACINGS, "counts of placings")
    seconds = (
        _fillings(shapes, outcomes.row_of, rows, chunks)
        + _placings(*halves, outcomes.column_of, columns)
        + _sums(outcomes.table, spreads)
    )
    within(round(seconds), allowed, "core-seconds of work")


def _fillings(shapes: Shapes, shape_class: NDArray[np.int32], classes: int, chunks: int) -> float:
    spades, hearts, diamonds, clubs = (suit.fillings for suit in shapes.suits)
    minors = diamonds.shape[1] * clubs.shape[1]
    seconds = classes * len(spades) * (hearts.shape[1] * minors * 3 * _PASS + _TURN)
    for block, numbers in shapes.cut(shape_class):
        rows, columns = block.grid
        lines = _lines(numbers, classes).sum()
        seconds += lines * minors * ((columns + hearts.shape[1]) * _PRODUCT + _PASS)
        seconds += chunks * (columns * minors * _PASS / 2 + 2 * _TURN)
        seconds += classes * rows * columns * _PASS / 5
    return float(seconds)


def _placings(majors: Half, minors: Half, honour_class: NDArray[np.int32], classes: int) -> float:
    numbers = honour_class.reshape(majors.states.count, -1)
    rows, columns = _lines(numbers, classes), _lines(numbers.T, classes)
    left, right = majors.ways.shape[1], minors.ways.shape[1]
    products = np.minimum(left * columns * (rows + right), right * rows * (columns + left))
    return float(products.sum() * _PRODUCT + classes * (numbers.size + left * right) * _PASS)


def _sums(table: NDArray[np.int64], spreads: int) -> float:
    rows, columns = _lines_with_value(table), _lines_with_value(table.T)
    widths = np.where(columns * spreads <= COUNTS_AT_ONCE, columns, table.shape[1])
    return float(rows @ (spreads * (widths * _PRODUCT + 2 * _PASS) + _TURN))


def _lines_with_value(table: NDArray[np.int64]) -> NDArray[np.intp]:
    """For each value of the expression, from the lowest up, how many rows it occurs in."""
    ordered = np.sort(table)
    first = ordered != EXCLUDED
    first[:, 1:] &= ordered[:, 1:] != ordered[:, :-1]
    return np.unique(ordered[first], return_counts=True)[1]


def _lines(numbers: NDArray[np.int32], classes: int) -> NDArray[np.int64]:
    """For each class, the rows of a grid that it occurs in. The class -1 is left out."""
    seen = np.zeros((len(numbers), classes + 1), bool)
    np.put_along_axis(seen, numbers, True, axis=1)
    return np.asarray(seen[:, :-1].sum(axis=0))

"""What a question comes to for each class of shapes and each class of honours."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cardodds.bridge.odds.classes import Classes
from cardodds.bridge.odds.evaluation import UNDEFINED, evaluate
from cardodds.bridge.odds.expression import Expression
from cardodds.errors import ImpossibleCondition

EXCLUDED = np.int64(2**31)
"""Stands in the table where the condition fails."""


@dataclass(frozen=True)
class Outcomes:
    """A table of the expression's values, in which no row or column occurs twice.

    Each case of shapes has a row and each case of honours a column, or -1 if the condition fails
    for it whatever the other side is.
    """

    table: NDArray[np.int64]
    row_of: NDArray[np.int32]
    column_of: NDArray[np.int32]


def tabulate_outcomes(
    expression: Expression, given: Expression, by_lengths: Classes, by_honours: Classes
) -> Outcomes:
    known = {part: values[:, None] for part, values in by_lengths.values.items()}
    known |= {part: values[None, :] for part, values in by_honours.values.items()}
    allowed, values = (evaluate(each, known.get) for each in (given, expression))
    table = np.where(allowed == UNDEFINED, UNDEFINED, np.where(allowed, values, EXCLUDED))
    table, rows = _distinct_rows(np.broadcast_to(table, (by_lengths.count, by_honours.count)))
    table, columns = _distinct_rows(table.T)
    return Outcomes(table.T, rows[by_lengths.of_case], columns[by_honours.of_case])


def impossible() -> ImpossibleCondition:
    return ImpossibleCondition("the condition is impossible: no deal satisfies it")


def _distinct_rows(table: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    kept: dict[bytes, int] = {}
    numbers = [
        kept.setdefault(row.tobytes(), len(kept)) if (row != EXCLUDED).any() else -1
        for row in table
    ]
    if not kept:
        raise impossible()
    return np.array([np.frombuffer(row, np.int64) for row in kept]), np.array(numbers, np.int32)

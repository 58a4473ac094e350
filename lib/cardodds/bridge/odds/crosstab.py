"""What a question comes to for each class of shapes and each class of honours."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cardodds.bridge.odds.classes import BATCH, Classes
from cardodds.bridge.odds.evaluation import UNDEFINED, evaluate
from cardodds.bridge.odds.expression import Expression
from cardodds.errors import ImpossibleCondition

EXCLUDED = np.int64(2**31)
"""Stands in the table where the condition fails."""


@dataclass(frozen=True)
class Outcomes:
    """A table of the expression's values, in which no row or column occurs twice.

    Each class of shapes has a row and each class of honours a column, or -1 if the condition fails
    for it whatever the other side is.
    """

    table: NDArray[np.int64]
    rows: NDArray[np.int32]
    columns: NDArray[np.int32]


def tabulate_outcomes(
    expression: Expression, given: Expression, by_lengths: Classes, by_honours: Classes
) -> Outcomes:
    step = max(1, BATCH // by_honours.count)

    def strip(start: int) -> NDArray[np.int64]:
        known = {part: each[start : start + step, None] for part, each in by_lengths.values.items()}
        known |= {part: each[None, :] for part, each in by_honours.values.items()}
        allowed, values = (evaluate(each, known.get) for each in (given, expression))
        table = np.where(allowed == UNDEFINED, UNDEFINED, np.where(allowed, values, EXCLUDED))
        return np.broadcast_to(table, (min(step, by_lengths.count - start), by_honours.count))

    table, rows = _distinct_rows(map(strip, range(0, by_lengths.count, step)))
    step = max(1, BATCH // len(table))
    table, columns = _distinct_rows(table.T[n : n + step] for n in range(0, by_honours.count, step))
    return Outcomes(table.T, rows, columns)


def impossible() -> ImpossibleCondition:
    return ImpossibleCondition("the condition is impossible: no deal satisfies it")


def _distinct_rows(
    strips: Iterable[NDArray[np.int64]],
) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    kept: dict[bytes, int] = {}
    numbers = []
    for strip in map(np.ascontiguousarray, strips):
        possible = (strip != EXCLUDED).any(axis=1)
        rows = strip[possible].view(f"V{strip[0].nbytes}").ravel().tolist()
        numbers.append(np.full(len(strip), -1, np.int32))
        numbers[-1][possible] = [kept.setdefault(row, len(kept)) for row in rows]
    if not kept:
        raise impossible()
    return np.frombuffer(b"".join(kept), np.int64).reshape(len(kept), -1), np.concatenate(numbers)

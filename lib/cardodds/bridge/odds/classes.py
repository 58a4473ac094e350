"""Sorting cases into classes that a question cannot tell apart.

Four hands have 37 million cases of shape. So the cases come in batches that fit a processor's
cache, and a class's number takes as few bytes as it can.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.bridge.odds.expression import Expression

BATCH = 1 << 18
_SHORT_RANGE = 64
_SHORT_CODES = 1 << 16
_DIRECT_CODES = 1 << 22

Numbers = NDArray[Any]
"""Whole numbers, in whichever type is wide enough."""
Values = Mapping[Expression, NDArray[np.int32]]


@dataclass(frozen=True)
class Classes:
    """The class of each case, and the value that each part of the question has in each class."""

    of_case: Numbers
    values: Values
    count: int

    def relabelled(self, labels: Numbers) -> Numbers:
        """For each case, the label of its class. A label may be -1."""
        labels = labels.astype(np.min_scalar_type(-1 - max(int(labels.max()), 0)))
        found = np.empty(len(self.of_case), labels.dtype)
        for start in range(0, len(found), BATCH):
            batch = slice(start, start + BATCH)
            found[batch] = labels.take(self.of_case[batch])
        return found


def classify(grid: tuple[int, ...], parts: Sequence[Expression], columns: Iterable[Any]) -> Classes:
    """``columns`` gives, for each part in turn, values that broadcast to the ``grid`` of cases."""
    # A case's code has a digit for each part. Only when it grows long are the codes renumbered.
    classes = Classes(np.zeros((), np.uint8), {}, 1)
    codes, size, digits = classes.of_case, 1, dict[Expression, Numbers]()
    for part, column in zip(parts, columns, strict=True):
        distinct, digit = _numbered(np.asarray(column), gaps=True)
        if digits and size * len(distinct) > _SHORT_CODES:
            classes = _decoded(codes, classes.values, digits)
            codes, size, digits = classes.of_case, classes.count, {}
        size *= len(distinct)
        codes = codes.astype(_type_for(size), copy=False) * len(distinct) + digit
        digits[part] = distinct
    classes = _decoded(codes, classes.values, digits)
    return Classes(np.broadcast_to(classes.of_case, grid).ravel(), classes.values, classes.count)


def joined(batches: Iterable[Classes], check: Callable[[int], None]) -> Classes:
    """The classes of all these cases in turn. ``check`` hears of their number as it grows."""
    waiting, unmerged, most = list[Classes](), 0, BATCH
    for batch in batches:
        check(batch.count)
        waiting.append(batch)
        unmerged += batch.count
        if unmerged > most:
            waiting, unmerged = [_merged(waiting)], 0
            check(waiting[0].count)
            most = max(most, waiting[0].count)
    classes = _merged(waiting)
    check(classes.count)
    return classes


def _merged(batches: list[Classes]) -> Classes:
    """Empties the list as it goes, to free the memory."""
    if len(batches) == 1:
        return batches.pop()
    parts, counts = list(batches[0].values), [batch.count for batch in batches]
    columns = (np.concatenate([batch.values[part] for batch in batches]) for part in parts)
    whole = classify((sum(counts),), parts, columns)
    end = sum(len(batch.of_case) for batch in batches)
    of_case = np.empty(end, whole.of_case.dtype)
    for numbers in reversed(np.split(whole.of_case, np.cumsum(counts)[:-1])):
        cases = batches.pop().of_case
        end -= len(cases)
        for start in range(0, len(cases), BATCH):
            some = cases[start : start + BATCH]
            of_case[end + start : end + start + len(some)] = numbers.take(some)
    return Classes(of_case, whole.values, whole.count)


def _decoded(codes: Numbers, earlier: Values, digits: Mapping[Expression, Numbers]) -> Classes:
    """The classes of codes that are an earlier class's number followed by these digits."""
    seen, of_case = _numbered(codes)
    place = prod(map(len, digits.values()))
    lead, rest = np.divmod(seen.astype(np.int64), place)
    values = {part: known[lead] for part, known in earlier.items()}
    for part, distinct in digits.items():
        place //= len(distinct)
        digit, rest = np.divmod(rest, place)
        values[part] = distinct[digit].astype(np.int32)
    return Classes(of_case, values, len(seen))


def _numbered(values: Numbers, *, gaps: bool = False) -> tuple[Numbers, Numbers]:
    """The distinct values, and each value's place among them; without a sort where that can be.

    With ``gaps``, a short range is given whole, whether or not all of it occurs.
    """
    if values.dtype == bool:
        return np.arange(2), values.view(np.uint8)
    low = int(values.min())
    span = int(values.max()) - low + 1
    if span <= (_SHORT_RANGE if gaps else 2):
        return np.arange(low, low + span), np.asarray(values - low, np.uint8)
    if span <= _DIRECT_CODES:
        shifted, seen = np.subtract(values, low, dtype=np.intp), np.zeros(span, bool)
        seen[shifted] = True
        distinct = np.flatnonzero(seen)
        places = np.zeros(span, _type_for(len(distinct)))
        places[distinct] = np.arange(len(distinct))
        return distinct + low, places.take(shifted)
    distinct, places = np.unique(values, return_inverse=True)
    return distinct, places.astype(_type_for(len(distinct))).reshape(values.shape)


def _type_for(count: int) -> np.dtype[Any]:
    return np.min_scalar_type(count) if count < 2**32 else np.dtype(np.int64)

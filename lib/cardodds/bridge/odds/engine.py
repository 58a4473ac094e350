"""Counting the deals that give each value of an expression, under a condition.

Once each suit's spread of special cards is known, the points of a deal and its shapes are
independent. So a count is a sum over spreads, of the ways to place the special cards times the
ways to complete the hands. Each factor is worked out once for each class that the question tells
apart, and neither depends on what the question is about.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from math import prod
from threading import Lock

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from cardodds.bridge.odds import cost
from cardodds.bridge.odds.crosstab import EXCLUDED, Outcomes, impossible, tabulate_outcomes
from cardodds.bridge.odds.evaluation import UNDEFINED, evaluate, magnitude
from cardodds.bridge.odds.expression import Expression, Op, leaves
from cardodds.bridge.odds.honours import Half, classify_honours, count_placings, halves_of
from cardodds.bridge.odds.lengths import Shapes
from cardodds.bridge.odds.limits import MAX_OUTCOMES, check_size, within
from cardodds.bridge.odds.sides import Side, parts, regrouped, required, shaped_seats, with_hands
from cardodds.bridge.odds.suits import Seats, SuitTables, seats_for, tabulate
from cardodds.bridge.odds.totals import ceilings, with_totals
from cardodds.bridge.odds.wide import Wide
from cardodds.cards import BRIDGE, Deck, Hand
from cardodds.counting import multinomial
from cardodds.errors import ImpossibleCondition, InputError
from cardodds.resources import Progress, cores

# Each thread may need 500 MB.
_THREADS = 2


@dataclass(frozen=True)
class Work:
    """A question that is within the limits, with all its light work done."""

    outcomes: Outcomes
    shapes: Shapes
    halves: tuple[Half, Half]
    chunks: Sequence[range]
    """The classes of shapes, as many at a time as memory allows."""

    @property
    def size(self) -> int:
        """How many numbers its large tables hold."""
        cases = self.outcomes.row_of.size + self.outcomes.column_of.size
        return cases + self.outcomes.table.size + sum(half.ways.size for half in self.halves)


def weigh(
    expression: Expression,
    given: Expression,
    hands: Mapping[int, Hand],
    progress: Progress | None = None,
    deck: Deck = BRIDGE,
) -> dict[int, int]:
    """The number of deals that satisfy ``given`` and give each value.

    ``hands`` are the cards, few or all, that some seats are known to hold.
    """
    return count(plan(expression, given, hands, deck), progress)


def plan(
    expression: Expression, given: Expression, hands: Mapping[int, Hand], deck: Deck = BRIDGE
) -> Work:
    """Sort the cases of both sides into classes, and check every limit."""
    check_size(expression, given)
    expression, given = (regrouped(with_hands(each, hands)) for each in (expression, given))
    question = Op("if", (given, expression, 0))
    magnitude(question)
    seats = seats_for(leaves(question), hands, deck)
    high = {part: with_totals(part) for part in parts((given, expression), Side.HONOURS)}
    totals = ceilings(high.values())
    suits = [tabulate(suit, seats, [total.shares[suit] for total in totals]) for suit in range(4)]
    shapes = Shapes(suits, seats, required(given, Side.LENGTHS))
    cost.check_spreads(shapes.suits)

    halves = halves_of(shapes.suits, totals)
    by_honours = classify_honours(*halves, high)
    if not np.any(evaluate(required(given, Side.HONOURS), by_honours.values.get)):
        raise impossible()
    by_lengths = shapes.classify(parts((given, expression), Side.LENGTHS))
    within(by_lengths.count * by_honours.count, MAX_OUTCOMES, "combinations of shape with points")

    outcomes = tabulate_outcomes(expression, given, by_lengths, by_honours)
    del by_lengths, by_honours
    spades, rows = shapes.suits[0], len(outcomes.table)
    a_class = prod(len(suit.spreads) for suit in shapes.suits[1:]) * max(spades.fillings.shape)
    step = max(1, cost.COUNTS_AT_ONCE // a_class)
    chunks = [range(start, min(start + step, rows)) for start in range(0, rows, step)]
    cost.check_work(shapes, halves, outcomes, len(chunks), cost.seconds_allowed(leaves(question)))
    return Work(outcomes, shapes, halves, chunks)


def count(work: Work, progress: Progress | None) -> dict[int, int]:
    """The heavy part of :func:`weigh`."""
    weights, seats = _join(work, progress), work.shapes.seats
    if int(UNDEFINED) in weights:
        raise InputError("division by zero: a divisor is 0 on some deal that the condition allows")
    if not weights:
        raise impossible()
    ways = multinomial(seats.vacant(seats.others([*seats.shaped, *seats.pointed])))
    return {value: ways * weights[value] for value in sorted(weights)}


def chance(
    event: Expression,
    given: Expression,
    hands: Mapping[int, Hand],
    progress: Progress | None = None,
    deck: Deck = BRIDGE,
) -> Fraction:
    """The share of the deals satisfying ``given`` in which ``event`` is true.

    If the event asks about the shapes of further seats, the deals where it fails are dear to count.
    It is quicker to count those where it holds, and then all that the condition allows.
    """
    both = Op("and", (given, event))
    if shaped_seats(given, hands) == shaped_seats(both, hands):
        counts = weigh(Op("and", (event,)), given, hands, progress, deck)
        return Fraction(counts.get(1, 0), sum(counts.values()))
    first, second = (part_of(progress, half, 2) for half in range(2))
    allowed = weigh(1, given, hands, first, deck)[1]
    try:
        return Fraction(weigh(1, both, hands, second, deck)[1], allowed)
    except ImpossibleCondition:
        return Fraction(0)


def part_of(progress: Progress | None, part: int, parts: int) -> Progress | None:
    """Report one count as one of several equal parts of the whole."""
    if progress is None:
        return None
    return lambda done, total: progress(part * total + done, parts * total)


def _join(work: Work, progress: Progress | None) -> Counter[int]:
    """Sum the products of the two sides over the spreads."""
    outcomes, shapes, halves, chunks = work.outcomes, work.shapes, work.halves, work.chunks
    columns, spreads = outcomes.table.shape[1], prod(len(suit.spreads) for suit in shapes.suits)
    ticks, steps = itertools.count(1), columns + len(chunks) * len(shapes.blocks)
    lock = Lock()

    def tick() -> None:
        if progress:
            with lock:
                progress(next(ticks), steps)

    placings, rest = np.empty((columns, spreads)), _unshaped_fillings(shapes.suits, shapes.seats)

    def place(column: int) -> None:
        placings[column] = count_placings(*halves, outcomes.column_of == column)
        tick()

    def fill(wanted: range) -> Counter[int]:
        fillings, weights = shapes.count_fillings(outcomes.row_of, wanted, tick), Counter[int]()
        if rest is not None:
            fillings = fillings.times(rest)
        for row, value, ways in _by_value(outcomes.table[wanted], placings):
            weights[value] += fillings.dot(row, ways)
        return weights

    # The products are many and small, so threads pay between them and not within one.
    with _thread_pools().limit(limits=1, user_api="blas"):
        pool = ThreadPoolExecutor(min(cores(), _THREADS))
        try:
            list(pool.map(place, range(columns)))
            return sum(pool.map(fill, chunks), Counter[int]())
        finally:
            pool.shutdown(cancel_futures=True)


@cache
def _thread_pools() -> ThreadpoolController:
    """Finding them takes longer than a small count."""
    return ThreadpoolController()


def _by_value(
    outcomes: NDArray[np.int64], placings: NDArray[np.float64]
) -> Iterator[tuple[int, int, NDArray[np.float64]]]:
    """For each row of outcomes and each value in it, the placings of the columns that give it."""
    step = max(1, cost.COUNTS_AT_ONCE // placings.shape[1])
    for value in sorted(set(outcomes.ravel().tolist()) - {EXCLUDED}):
        gives = outcomes == value
        rows, columns = np.flatnonzero(gives.any(axis=1)), gives.any(axis=0)
        # Most values come from a few columns. Picking them makes a copy, which must be small.
        used = columns if columns.sum() <= step else slice(None)
        ways = placings[used]
        for start in range(0, len(rows), step):
            batch = rows[start : start + step]
            sums = gives[batch][:, used].astype(float) @ ways
            yield from ((row, value, each) for row, each in zip(batch.tolist(), sums, strict=True))


def _unshaped_fillings(suits: Sequence[SuitTables], seats: Seats) -> Wide | None:
    """By spreads, the ways to fill with plain cards the seats whose shape does not matter."""
    unshaped = [i for i, seat in enumerate(seats.pointed) if seat not in seats.shaped]
    if not unshaped:
        return None
    base = 1 + sum(int(suit.spreads.max()) for suit in suits)
    digits = base ** np.arange(len(seats.pointed))
    codes = reduce(np.add.outer, [suit.spreads @ digits for suit in suits]).ravel()
    seen = np.bincount(codes) > 0
    plain, ways = sum(suit.plain for suit in suits), []
    room = np.array(seats.vacant(seats.pointed))
    for needs in (room - np.flatnonzero(seen)[:, None] // digits % base).tolist():
        wanted = [needs[i] for i in unshaped]
        shares = [*wanted, plain - sum(needs)]
        ways.append(multinomial(shares) if min(shares) >= 0 else 0)
    return Wide.of(ways, (seen.cumsum() - 1)[codes])

"""The lengths side: for each class of shapes, the ways to complete the hands from each spread."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import repeat
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.bridge.odds.classes import BATCH, Classes, Numbers, classify
from cardodds.bridge.odds.crosstab import impossible
from cardodds.bridge.odds.evaluation import Lookup, evaluate
from cardodds.bridge.odds.expression import Expression, Length, Op, Shape, leaves
from cardodds.bridge.odds.sides import terms
from cardodds.bridge.odds.suits import Counts, Integers, Seats, SuitTables
from cardodds.bridge.odds.wide import Wide, limbs
from cardodds.cards import BRIDGE

_BASE = BRIDGE.hand_size + 1
_BUFFERED = 24_000_000
_STRIP = 1024
_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Block:
    """The shapes in which the major suits give each shaped seat a certain number of cards.

    Any row of ``majors`` goes with any row of ``minors``. A row holds, for two suits, the numbers
    of their divisions in ``SuitTables.lengths``.
    """

    majors: Integers
    minors: Integers

    @property
    def grid(self) -> tuple[int, int]:
        return len(self.majors), len(self.minors)


class Shapes:
    """Every division of all four suits that the condition leaves possible."""

    def __init__(self, suits: Sequence[SuitTables], seats: Seats, required: Expression) -> None:
        self.seats = seats
        self._lengths = [
            (suit.lengths + [len(seats.known[seat][n]) for seat in seats.shaped]).T.astype(np.int32)
            for n, suit in enumerate(suits)
        ]
        tests = terms("and", required)
        minors = dict(self._pairs(suits, 2, tests))
        rest = Op(
            "and", (1, *(test for test in tests if not any(_within(test, n) for n in (0, 2))))
        )
        blocks = [
            Block(majors, minors[totals])
            for totals, majors in self._pairs(suits, 0, tests)
            if totals in minors
        ]
        self.blocks = _by_size(self._allowed(_by_size(blocks), rest))
        if not self.blocks:
            raise impossible()
        used = [
            *np.concatenate([block.majors for block in self.blocks]).T,
            *np.concatenate([block.minors for block in self.blocks]).T,
        ]
        self.suits = [
            suit.narrowed(np.flatnonzero(np.bincount(divisions)))
            for suit, divisions in zip(suits, used, strict=True)
        ]

    def _pairs(
        self, suits: Sequence[SuitTables], first: int, tests: Sequence[Expression]
    ) -> Iterator[tuple[int, Integers]]:
        """The divisions of two suits that pass their own tests.

        They are grouped by the seats' totals in the major suits, which the minor suits fix too.
        """

        def lookup(leaf: Expression) -> Any:
            if not isinstance(leaf, Length):
                return None
            lengths = self._lengths[leaf.suit][self.seats.shaped.index(leaf.seat)]
            return lengths[:, None] if leaf.suit == first else lengths

        one, other = (suit.lengths for suit in suits[first : first + 2])
        own = Op("and", (1, *(test for test in tests if _within(test, first))))
        fits = np.broadcast_to(evaluate(own, lookup), (len(one), len(other)))
        room = np.array(self.seats.vacant(self.seats.shaped), np.int64)
        for held, more, most in zip(one.T, other.T, room, strict=True):
            fits = fits & (more <= most - held[:, None])
        digits = _BASE ** np.arange(len(room))
        totals = np.add.outer(one @ digits, other @ digits)[fits]
        codes = (room @ digits - totals if first else totals).astype(np.uint16)
        order = codes.argsort(kind="stable")
        starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
        pairs = np.argwhere(fits).take(order, axis=0)
        return zip(codes[order[starts]].tolist(), np.split(pairs, starts)[1:], strict=True)

    def _allowed(self, blocks: Sequence[Block], test: Expression) -> Iterator[Block]:
        """The blocks, without the rows and columns in which the test always fails."""
        for batch, grid, (values,) in self._batches(blocks, [test]):
            passes = np.atleast_3d(values != 0)
            rows = np.broadcast_to(passes.any(axis=2), grid[:2])
            columns = np.broadcast_to(passes.any(axis=1), grid[::2])
            for block, row, column in zip(batch, rows, columns, strict=True):
                if row.any():
                    height, width = block.grid
                    yield Block(block.majors[row[:height]], block.minors[column[:width]])

    @property
    def cases(self) -> int:
        """A case is one cell of one block."""
        return sum(prod(block.grid) for block in self.blocks)

    def thinned(self, columns: int) -> "Shapes":
        """Some of the cases: every row of every block, with at most so many of its columns."""
        some = copy(self)
        # Steps of the golden ratio spread evenly, and do not fall in with the columns' own order.
        places = np.arange(1, columns + 1) * _GOLDEN % 1
        some.blocks = [
            Block(block.majors, block.minors[(places * len(block.minors)).astype(int)])
            if len(block.minors) > columns
            else block
            for block in self.blocks
        ]
        return some

    def classify(self, parts: Sequence[Expression]) -> Iterator[Classes]:
        """The classes within each batch of blocks."""
        for batch, grid, columns in self._batches(self.blocks, parts):
            classes = classify(grid, parts, columns)
            padded = zip(batch, classes.of_case.reshape(grid), strict=True)
            cells = [cases[: block.grid[0], : block.grid[1]] for block, cases in padded]
            yield replace(classes, of_case=np.concatenate(cells, axis=None))

    def cut(self, by_case: Numbers) -> Iterator[tuple[Block, Numbers]]:
        start = 0
        for block in self.blocks:
            rows, columns = block.grid
            yield block, by_case[start : start + rows * columns].reshape(rows, columns)
            start += rows * columns

    def count_fillings(self, by_case: Numbers, wanted: range, tick: Callable[[], None]) -> Wide:
        """For each ``wanted`` class, the ways to complete its shapes, by the four spreads.

        The minor suits are summed out block by block, then hearts, then spades.
        """
        spades, hearts, diamonds, clubs = (suit.fillings for suit in self.suits)
        bound = int(diamonds.sum(axis=0).max() * clubs.max())
        hearts_gain, spades_gain = int(hearts.sum(axis=0).max()), int(spades.sum(axis=0).max())
        shape = len(wanted) * len(spades), hearts.shape[1], diamonds.shape[1] * clubs.shape[1]
        sums: dict[int, Counts] = defaultdict(lambda: np.zeros(shape))
        reached = np.zeros((len(wanted), len(spades)), bool)
        for keys, divisions, counts in self._minor_sums(by_case, wanted, tick):
            reached.flat[keys] = True
            order = keys.argsort(kind="stable")
            groups = np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)
            for shift, limb in limbs(counts, bound * hearts_gain):
                total = sums[shift]
                for rows in groups:
                    total[keys[rows[0]]] += hearts[divisions[rows]].T @ limb[rows]
        result = Wide.zeros((len(wanted), spades.shape[1], shape[1] * shape[2]))
        for shift, total in sums.items():
            by_spades = total.reshape(len(wanted), len(spades), -1)
            for number, counts in enumerate(by_spades):
                used = reached[number]
                for start in range(0, counts.shape[1], _STRIP):
                    strip = slice(start, start + _STRIP)
                    part = counts[used, strip]
                    for more, limb in limbs(part, int(part.max(initial=0)) * spades_gain):
                        result.add(
                            (number, slice(None), strip), spades[used].T @ limb, shift + more
                        )
        return result.flattened()

    def _minor_sums(
        self, by_case: Numbers, wanted: range, tick: Callable[[], None]
    ) -> Iterator[tuple[Integers, Integers, Counts]]:
        """Batches of rows: a class and spade division, a heart division, and the minors' ways."""
        spades, _, diamonds, clubs = (suit.fillings for suit in self.suits)
        numbers = np.array(wanted, by_case.dtype)[:, None, None]
        # Fresh memory costs more than the arithmetic, so both buffers are used again and again.
        most_rows, most_columns = np.max([block.grid for block in self.blocks], axis=0)
        width = diamonds.shape[1] * clubs.shape[1]
        pairs = np.empty((most_columns, diamonds.shape[1], clubs.shape[1]))
        counts = np.empty((_BUFFERED // width + len(wanted) * most_rows, width))
        keys, divisions = np.empty((2, len(counts)), np.int64)
        filled = 0
        for block, classes in self.cut(by_case):
            tick()
            chosen = classes == numbers
            which, rows = np.nonzero(chosen.any(axis=2))
            if len(rows):
                ways, new = pairs[: len(block.minors)], slice(filled, filled + len(rows))
                np.einsum(
                    "ni,nj->nij", diamonds[block.minors[:, 0]], clubs[block.minors[:, 1]], out=ways
                )
                np.matmul(
                    chosen[which, rows].astype(float), ways.reshape(-1, width), out=counts[new]
                )
                keys[new] = which * len(spades) + block.majors[rows, 0]
                divisions[new] = block.majors[rows, 1]
                filled = new.stop
            if filled and (filled >= _BUFFERED // width or block is self.blocks[-1]):
                yield keys[:filled], divisions[:filled], counts[:filled]
                filled = 0

    def _batches(
        self, blocks: Sequence[Block], parts: Sequence[Expression]
    ) -> Iterator[tuple[Sequence[Block], tuple[int, int, int], Iterator[Any]]]:
        """Runs of blocks, the grid to which they are padded, and each part's values on it."""
        for batch in _runs(blocks):
            majors = _stacked([block.majors for block in batch])
            minors = _stacked([block.minors for block in batch])
            lookup = self._lookup([*majors[:, :, :, None], *minors[:, :, None, :]])
            grid = len(batch), majors.shape[2], minors.shape[2]
            yield batch, grid, map(evaluate, parts, repeat(lookup))

    def _lookup(self, divisions: Sequence[Integers]) -> Lookup:
        @cache
        def length(seat: int, suit: int) -> Any:
            return self._lengths[suit][self.seats.shaped.index(seat)][divisions[suit]]

        def lookup(leaf: Expression) -> Any:
            if isinstance(leaf, Length):
                return length(leaf.seat, leaf.suit)
            if isinstance(leaf, Shape):
                # Three lengths fix the fourth.
                spades, hearts, diamonds = (length(leaf.seat, suit) for suit in range(3))
                bits = (1 << diamonds).astype(np.uint16)
                return _shape_table(leaf.shapes)[spades, hearts] & bits != 0
            return None

        return lookup


def _by_size(blocks: Iterable[Block]) -> list[Block]:
    """Neighbours then need little padding."""
    return sorted(blocks, key=lambda block: block.grid)


def _runs(blocks: Sequence[Block]) -> Iterator[Sequence[Block]]:
    start = widest = 0
    for end, block in enumerate(blocks):
        rows, columns = block.grid
        widest = max(widest, columns)
        if end > start and (end + 1 - start) * rows * widest > BATCH:
            yield blocks[start:end]
            start, widest = end, columns
    if blocks:
        yield blocks[start:]


def _stacked(pairs: Sequence[Integers]) -> Integers:
    """By suit, block and row. A short block repeats its last row, which adds no new case."""
    sizes = np.array([len(each) for each in pairs])[:, None]
    rows = sizes.cumsum(axis=0) - sizes + np.minimum(np.arange(sizes.max()), sizes - 1)
    return np.asarray(np.concatenate(pairs).T.take(rows, axis=1))


def _within(test: Expression, first: int) -> bool:
    """Whether only the lengths of this suit and the next decide the test."""
    return all(isinstance(x, Length) and x.suit in (first, first + 1) for x in leaves(test))


@lru_cache(maxsize=1024)
def _shape_table(shapes: frozenset[tuple[int, ...]]) -> NDArray[np.uint16]:
    """By spades and hearts, a bit for each number of diamonds that makes one of the shapes."""
    table = np.zeros((_BASE, _BASE), np.uint16)
    for spades, hearts, diamonds, _ in shapes:
        table[spades, hearts] |= 1 << diamonds
    return table

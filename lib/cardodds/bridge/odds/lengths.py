"""The lengths side: for each class of shapes, the ways to complete the hands from each spread."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.bridge.odds.classes import Classes, classify
from cardodds.bridge.odds.crosstab import impossible
from cardodds.bridge.odds.evaluation import evaluate
from cardodds.bridge.odds.expression import Expression, Length, Op, Shape, leaves
from cardodds.bridge.odds.sides import terms
from cardodds.bridge.odds.suits import Counts, Integers, Seats, SuitTables
from cardodds.bridge.odds.wide import Wide, limbs
from cardodds.cards import BRIDGE

_BASE = BRIDGE.hand_size + 1
_BUFFERED = 24_000_000
_STRIP = 1024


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
        room = np.array(seats.vacant(seats.shaped), np.int8)
        tests = terms("and", required)
        minors = dict(self._pairs(suits, 2, tests, lambda totals: room - totals))
        rest = Op(
            "and", (1, *(test for test in tests if not any(_within(test, n) for n in (0, 2))))
        )
        self.blocks = []
        for totals, majors in self._pairs(suits, 0, tests, lambda totals: totals):
            if totals in minors:
                allowed = self._values(rest, Block(majors, minors[totals])) != 0
                rows, columns = allowed.any(axis=1), allowed.any(axis=0)
                if rows.any():
                    self.blocks.append(Block(majors[rows], minors[totals][columns]))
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
        self,
        suits: Sequence[SuitTables],
        first: int,
        tests: Sequence[Expression],
        key: Callable[[Any], Any],
    ) -> Iterator[tuple[int, Integers]]:
        """The divisions of two suits that pass their own tests, grouped by the seats' totals."""

        def lookup(leaf: Expression) -> Any:
            if not isinstance(leaf, Length):
                return None
            lengths = self._lengths[leaf.suit][self.seats.shaped.index(leaf.seat)]
            return lengths[:, None] if leaf.suit == first else lengths

        one, other = (suit.lengths.astype(np.int8) for suit in suits[first : first + 2])
        own = Op("and", (1, *(test for test in tests if _within(test, first))))
        pairs = np.argwhere(np.broadcast_to(evaluate(own, lookup), (len(one), len(other))))
        totals = one[pairs[:, 0]] + other[pairs[:, 1]]
        fits = (totals <= self.seats.vacant(self.seats.shaped)).all(axis=1)
        codes = (key(totals[fits]) @ _BASE ** np.arange(totals.shape[1])).astype(np.uint16)
        order = codes.argsort(kind="stable")
        distinct, starts = np.unique(codes[order], return_index=True)
        return zip(distinct.tolist(), np.split(pairs[fits][order], starts)[1:], strict=True)

    def classify(self, parts: Sequence[Expression]) -> Classes:
        """A case is one cell of one block."""
        columns = (
            np.concatenate([self._values(part, block).ravel() for block in self.blocks])
            for part in parts
        )
        return classify(sum(len(b.majors) * len(b.minors) for b in self.blocks), parts, columns)

    def cut(self, by_case: NDArray[np.int32]) -> Iterator[tuple[Block, NDArray[np.int32]]]:
        start = 0
        for block in self.blocks:
            rows, columns = block.grid
            yield block, by_case[start : start + rows * columns].reshape(rows, columns)
            start += rows * columns

    def count_fillings(
        self, by_case: NDArray[np.int32], wanted: range, tick: Callable[[], None]
    ) -> Wide:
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
        self, by_case: NDArray[np.int32], wanted: range, tick: Callable[[], None]
    ) -> Iterator[tuple[Integers, Integers, Counts]]:
        """Batches of rows: a class and spade division, a heart division, and the minors' ways."""
        spades, _, diamonds, clubs = (suit.fillings for suit in self.suits)
        numbers = np.array(wanted, np.int32)[:, None, None]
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

    def _values(self, expression: Expression, block: Block) -> Any:
        def length(seat: int, suit: int) -> Any:
            divisions = block.majors[:, suit, None] if suit < 2 else block.minors[None, :, suit - 2]
            return self._lengths[suit][self.seats.shaped.index(seat)][divisions]

        def lookup(leaf: Expression) -> Any:
            if isinstance(leaf, Length):
                return length(leaf.seat, leaf.suit)
            if isinstance(leaf, Shape):
                # Three lengths fix the fourth.
                spades, hearts, diamonds = (length(leaf.seat, suit) for suit in range(3))
                return _shape_table(leaf.shapes)[spades[:, 0], hearts[:, 0]][:, diamonds[0]]
            return None

        return np.broadcast_to(evaluate(expression, lookup), block.grid)


def _within(test: Expression, first: int) -> bool:
    """Whether only the lengths of this suit and the next decide the test."""
    return all(isinstance(x, Length) and x.suit in (first, first + 1) for x in leaves(test))


@lru_cache(maxsize=1024)
def _shape_table(shapes: frozenset[tuple[int, ...]]) -> NDArray[np.bool_]:
    table = np.zeros((_BASE,) * 3, bool)
    for shape in shapes:
        table[shape[:3]] = True
    return table

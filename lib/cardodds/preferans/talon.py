"""Which suits the two cards of the talon belong to.

With a and b cards of two suits in hand, the talon is two of the first suit with the chance
C(8 - a, 2) / 231, and one of each with the chance (8 - a)(8 - b) / 231.
Source: Ilyichev and Zelenin, on the shape of a hand and the talon.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import combinations, combinations_with_replacement

from cardodds.cards import PREFERANS, Hand
from cardodds.counting import multivariate_hypergeometric
from cardodds.distribution import Distribution
from cardodds.errors import InputError, whole_number

SUITS = len(PREFERANS.suits)
TALON = 2
UNSEEN = SUITS * len(PREFERANS.ranks) - PREFERANS.hand_size


def talon_probabilities(shape: Sequence[int] | str) -> Distribution[tuple[int, int]]:
    """The chance that the talon's cards belong to each of the ten pairs of suits.

    ``shape`` is the four suit lengths of a ten-card hand, as numbers or as text such as
    ``"4-3-2-1"``. A key ``(i, j)``, with ``i <= j``, gives the two suits by their places in
    ``shape``, counted from 0.

    >>> talon_probabilities((4, 3, 2, 1))[0, 0]
    Fraction(2, 77)
    >>> talon_probabilities("4321")[2, 3]
    Fraction(2, 11)
    """
    unseen = [len(PREFERANS.ranks) - length for length in _lengths(shape)]
    return Distribution(
        (pair, multivariate_hypergeometric([pair.count(i) for i in range(SUITS)], groups=unseen))
        for pair in combinations_with_replacement(range(SUITS), 2)
    )


def with_each_talon(hand: Hand) -> Iterator[tuple[str, ...]]:
    """The four holdings of a ten-card hand after each of its 231 equally likely talons."""
    ranks = PREFERANS.ranks
    unseen = [
        (i, rank) for i, held in enumerate(hand.holdings) for rank in ranks if rank not in held
    ]
    for talon in combinations(unseen, TALON):
        holdings = list(hand.holdings)
        for i, rank in talon:
            holdings[i] = "".join(sorted(holdings[i] + rank, key=ranks.index))
        yield tuple(holdings)


def _lengths(shape: object) -> list[int]:
    refusal = InputError(
        f"a shape is four suit lengths that add up to {PREFERANS.hand_size}, "
        f"such as '4-3-2-1', not {shape!r}"
    )
    if isinstance(shape, str):
        digits = re.sub(r"[\s,.=–—-]", "", shape)
        if not digits.isdecimal():
            raise refusal
        shape = map(int, digits)
    if not isinstance(shape, Iterable) or isinstance(shape, Set | Mapping):
        raise refusal
    lengths = [whole_number("a suit's length", n, most=len(PREFERANS.ranks)) for n in shape]
    if len(lengths) != SUITS or sum(lengths) != PREFERANS.hand_size:
        raise refusal
    return lengths

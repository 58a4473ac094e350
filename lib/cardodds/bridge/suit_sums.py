"""The distribution, over all hands, of a score that is added up suit by suit.

Let G(x, y) be the sum of x^cards y^score over the holdings of one suit. The number of hands that
score s is the coefficient of x^13 y^s in G^4, as the chapters on points and losers derive.
"""

from collections import Counter
from collections.abc import Callable
from itertools import combinations, product
from math import comb

from cardodds.bridge.sizes import HAND_SIZE, SUIT_SIZE
from cardodds.distribution import Distribution, from_counts

_PICTURES = "AKQJ"
_OTHERS = SUIT_SIZE - len(_PICTURES)

Tally = list[Counter[int]]
"""For each number of cards, the ways to reach each score."""


def score_distribution(score: Callable[[str], int]) -> Distribution[int]:
    """The chance of each total of ``score`` over the four holdings of a hand, lowest first.

    ``score`` sees every card below the jack as ``x``.

    >>> score_distribution(lambda holding: holding.count("A"))[4]
    Fraction(11, 4165)
    """
    suit = _one_suit(score)
    two_suits = [_join(suit, cards) for cards in range(HAND_SIZE + 1)]
    return from_counts(dict(sorted(_join(two_suits, HAND_SIZE).items())))


def _one_suit(score: Callable[[str], int]) -> Tally:
    tally: Tally = [Counter() for _ in range(SUIT_SIZE + 1)]
    for high, low in product(range(len(_PICTURES) + 1), range(_OTHERS + 1)):
        for pictures in combinations(_PICTURES, high):
            tally[high + low][score("".join(pictures) + "x" * low)] += comb(_OTHERS, low)
    return tally


def _join(half: Tally, cards: int) -> Counter[int]:
    """The ways to reach each score with so many cards from two such halves."""
    joined: Counter[int] = Counter()
    for first in range(cards + 1):
        for (total, ways), (more, more_ways) in product(
            half[first].items(), half[cards - first].items()
        ):
            joined[total + more] += ways * more_ways
    return joined

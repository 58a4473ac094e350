"""How many of all the ten-card hands have each strength.

S and E are sums over the suits. So with G(x, y) the sum of x^cards y^part over one suit's holdings,
the hands of strength s number the coefficient of x^10 y^s in G^4. The strengths are Ilyichev and
Zelenin's, and the count is ours.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import floor, lcm

from cardodds.cards import PREFERANS
from cardodds.errors import InputError
from cardodds.preferans.hand import THRESHOLD, expected_part
from cardodds.preferans.suit import holdings, strength
from cardodds.preferans.talon import TALON

SIZE = PREFERANS.hand_size
MEASURES = ("S", "E")


def strength_census(*, measure: str = "E", bid: bool | None = None) -> dict[Fraction, int]:
    """The exact number of ten-card hands with each value of E, or of S, from the lowest up.

    ``bid=True`` counts only the hands on which Rule 2 bids, and ``bid=False`` only the rest.
    Strengths are those of the coin model.

    >>> sum(strength_census().values())
    64512240
    >>> min(strength_census(measure="S", bid=True))
    Fraction(65, 16)
    """
    import numpy as np

    if not isinstance(measure, str) or measure.upper() not in MEASURES:
        raise InputError(f"unknown measure {measure!r}: choose {' or '.join(MEASURES)}")
    if bid is not None and not isinstance(bid, bool):
        raise InputError(f"bid must be True, False or None, not {bid!r}")
    column = MEASURES.index(measure.upper())
    scale, halves = _half_hands()
    highest_pass = floor(THRESHOLD * scale)
    counts = np.zeros((SIZE + TALON) * scale + 1, dtype=np.int64)
    for length in range(SIZE // 2 + 1):
        # A short black half with a long red one stands for the reverse as well.
        orders = 1 if 2 * length == SIZE else 2
        red = halves[SIZE - length]
        parts, ways = np.array(list(red)).T, np.array(list(red.values()), dtype=np.int64)
        for black, black_ways in halves[length].items():
            wanted = slice(None) if bid is None else (black[1] + parts[1] > highest_pass) == bid
            totals = black[column] + parts[column][wanted]
            np.add.at(counts, totals, orders * black_ways * ways[wanted])
    return {Fraction(total, scale): hands for total, hands in enumerate(counts.tolist()) if hands}


@cache
def _half_hands() -> tuple[int, list[Counter[tuple[int, int]]]]:
    """A common denominator, and for each length the ways that two suits give each S and E."""
    parts = [(len(held), strength(held), expected_part(held)) for held in holdings()]
    scale = lcm(*(part.denominator for _, s, e in parts for part in (s, e)))
    suit = Counter((length, int(s * scale), int(e * scale)) for length, s, e in parts)
    halves: list[Counter[tuple[int, int]]] = [Counter() for _ in range(SIZE + 1)]
    for ((n1, s1, e1), ways1), ((n2, s2, e2), ways2) in product(suit.items(), repeat=2):
        if n1 + n2 <= SIZE:
            halves[n1 + n2][s1 + s2, e1 + e2] += ways1 * ways2
    return scale, halves

"""The FAQ's running example, and the tables on which its general claims are tried."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement

from cardodds import poker

PLAYERS, STACK, ENTRY, RAKE = 5, 1500, 110, 10
CHIPS = PLAYERS * STACK
POOL = PLAYERS * (ENTRY - RAKE)
EXAMPLE = (3000, 3000, 1500)

# The FAQ names no prizes. These are the book's: 50, 30 and 20 per cent of its pool.
PRIZES = (250, 150, 100)
WRITTEN = "/".join(map(str, PRIZES))
ASSUMED = f"prizes of {WRITTEN}"

LOT = 500
LADDERS = (PRIZES, (325, 175), (200, 120, 80, 60, 40))

# Sweeps over many tables use floats, and a difference smaller than this is a tie.
ROUNDING = 1e-9


@cache
def tables() -> list[tuple[int, ...]]:
    """Every way for three to five players to hold the chips in lots of 500, largest stack first."""
    lots = range(CHIPS // LOT // 2 * LOT, 0, -LOT)
    return [
        (CHIPS - sum(others), *others)
        for players in range(3, PLAYERS + 1)
        for others in combinations_with_replacement(lots, players - 1)
        if CHIPS - sum(others) >= others[0]
    ]


def worth(
    stack: Fraction | int, rivals: Sequence[Fraction | int], prizes: Sequence[int] = PRIZES
) -> Fraction:
    """One stack's Malmuth-Harville equity."""
    return poker.equities([stack, *rivals], prizes, exact=True)[0]


def level_rivals(stack: Fraction | int) -> list[Fraction]:
    """The other starters' stacks, if they share the rest of the chips equally."""
    return [Fraction(CHIPS - stack, PLAYERS - 1)] * (PLAYERS - 1)


def dollars(amount: Fraction | float) -> str:
    return f"${float(amount):,.2f}".removesuffix(".00")

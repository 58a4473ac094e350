"""The way in from Python: arrays of deals in, tricks out."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardodds.preferans.solver.bits import MISERE, NO_TRUMP, TRUMPS, compiled, rotated
from cardodds.preferans.solver.caching import digest_of_sources, load_or_compile
from cardodds.preferans.solver.search import tricks
from cardodds.preferans.solver.transpositions import new_table
from cardodds.preferans.solver.weights import new_guides

# Strains 0 to 3 are the trump suits, in the order of the bytes of a hand.
NOTRUMP_STRAIN, MISERE_STRAIN = 4, 5
_KIND = (TRUMPS, TRUMPS, TRUMPS, TRUMPS, NO_TRUMP, MISERE)
_CHUNK = 64
_FIRST_GUESS = (3, 5, 4)
_local = threading.local()
_guides = cache(new_guides)


@cache
def batch_solver() -> Callable[..., None]:
    """The one compiled entry point.

    Numba notices a change only in the file of the cached function. It does hash the variables
    that the function closes over, so a digest of this package makes any change count.
    """
    sources = digest_of_sources()

    def solve_batch(
        guides: Any, table: Any, deals: Any, guess: int, least: int, most: int, results: Any
    ) -> None:
        assert sources
        for row in range(len(deals)):
            own, left, right, strain, leader = deals[row]
            kind = _KIND[strain]
            shift = 8 * strain if kind == TRUMPS else 0
            hands = rotated(
                _turned(own, shift), _turned(left, shift), _turned(right, shift), leader
            )
            start = guess if guess else _FIRST_GUESS[kind]
            results[row] = tricks(guides[kind], table, hands, -leader % 3, kind, start, least, most)

    rows = np.zeros((1, 5), np.int64)
    solver: Callable[..., None] = load_or_compile(
        solve_batch, _guides(), new_table(), rows, 0, 0, 0, rows[0]
    )
    return solver


@compiled
def _turned(hand: int, shift: int) -> int:
    """The hand with its suits rotated to bring trumps into the lowest byte."""
    return (hand >> shift | hand << (32 - shift)) & 0xFFFFFFFF


def solve_rows(
    deals: ArrayLike, *, guess: int = 0, least: int = 0, most: int = 10, workers: int = 1
) -> NDArray[np.int64]:
    """Declarer's tricks for rows of three hands (his first), the strain and the leader.

    The rows must be valid. A good ``guess`` at the result saves time. A result below ``least``
    comes back as ``least`` and one above ``most`` as ``most``, which saves more: with ``most=1``,
    one search says whether a misère is clean.
    """
    rows = np.require(deals, np.int64, ["C", "W"]).reshape(-1, 5)
    results = np.empty(len(rows), np.int64)
    solve_batch, guides = batch_solver(), _guides()

    def solve_from(start: int) -> None:
        if not hasattr(_local, "table"):
            _local.table = new_table()
        part = slice(start, start + _CHUNK)
        solve_batch(guides, _local.table, rows[part], guess, least, most, results[part])

    starts = range(0, len(rows), _CHUNK)
    if workers == 1 or len(starts) == 1:
        list(map(solve_from, starts))
    else:
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(solve_from, starts))
    return results

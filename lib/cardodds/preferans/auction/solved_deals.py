"""The table of solved deals: what each of the three players would take in each strain."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cardodds.preferans.auction.discards import MISERE, Masks, kept, playable
from cardodds.preferans.masks import PACK, cards_of
from cardodds.preferans.solver.driver import solve_rows
from cardodds.simulation.results import Rows
from cardodds.simulation.streams import Stream

UNPLAYED = 15
_GUESSES = (5, 5, 5, 5, 3, 1)


def dealt(seed: int, shard: int, count: int) -> Masks:
    """Rows of three hands, in the order of speaking."""
    cards = Stream(seed, shard).shuffles(cards_of(PACK), count)
    return np.asarray(cards[:, :30].reshape(count, 3, 10).sum(axis=2))


def solved(hands: Masks) -> Masks:
    """Declarer's tricks by deal, seat and strain, with the first hand on lead."""
    talons = PACK ^ hands.sum(axis=1)
    tricks = np.full((len(hands), 3, MISERE + 1), UNPLAYED)
    for seat in range(3):
        own, left, right = np.roll(hands, -seat, axis=1).T
        for strain, wanted in enumerate(playable(own, talons).T):
            rows = np.broadcast_arrays(kept(own | talons, strain), left, right, strain, -seat % 3)
            found = solve_rows(np.column_stack(rows)[wanted], guess=_GUESSES[strain])
            tricks[wanted, seat, strain] = found
    return tricks


def compute(parameters: Mapping[str, Any], seed: int, shard: int) -> Rows:
    """A row for each deal: the three hands, then each seat's tricks at four bits a strain."""
    hands = dealt(seed, shard, parameters["shard_deals"])
    packed = (solved(hands) << 4 * np.arange(MISERE + 1)).sum(axis=2)
    return list(np.hstack([hands, packed]).tolist())


def unpacked(rows: Rows) -> tuple[Masks, Masks]:
    """The hands and the tricks of some rows."""
    table = np.array(rows, np.int64)
    return table[:, :3], table[:, 3:, None] >> 4 * np.arange(MISERE + 1) & UNPLAYED

"""Following many deals through the tree at once, to see who comes to which decision."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cardodds.preferans.auction.bids import LADDER, MISERE
from cardodds.preferans.auction.discards import Masks
from cardodds.preferans.auction.learner.extensive_form import Batch
from cardodds.preferans.auction.learner.seating import Players
from cardodds.preferans.auction.rules import PASS, Calls
from cardodds.preferans.auction.tree import lines

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Visit:
    """The deals that reach one node, by their ``numbers``, and the chance that each does."""

    players: Players
    node: int
    deals: Batch
    numbers: Masks
    reach: Floats

    @property
    def calls(self) -> Calls:
        return lines().states[self.node]

    @cached_property
    def children(self) -> dict[str, int]:
        return lines().children(self.node)

    @cached_property
    def chances(self) -> dict[str, NDArray[np.float32]]:
        found = self.players.chances(self.deals.views, self.node)
        return dict(zip(self.children, found.T, strict=True))

    @property
    def going_on(self) -> str | None:
        """In the auction, the one call that is neither a pass nor misère."""
        return next((word for word in self.children if word not in (PASS, str(MISERE))), None)

    @property
    def rung(self) -> int:
        """The place on the ladder of the bid that going on would make or hold."""
        assert self.going_on
        return LADDER.index(lines().states[self.children[self.going_on]].bid)

    def whists(self, seat: int, call: str | None = None) -> Floats:
        """What a seat expects from here on, or after one more call."""
        node = self.node if call is None else self.children[call]
        return self.players.payoffs(self.deals, node)[:, seat - 1]

    def after(self, call: str, chances: NDArray[np.float32] | None = None) -> "Visit":
        if chances is None:
            return Visit(self.players, self.children[call], self.deals, self.numbers, self.reach)
        made = np.flatnonzero(chances)
        deals = Batch(self.deals.views[made], self.deals.outcomes[made])
        reach = self.reach[made] * chances[made]
        return Visit(self.players, self.children[call], deals, self.numbers[made], reach)


def start(players: Players, deals: Batch) -> Visit:
    count = len(deals.views)
    return Visit(players, 0, deals, np.arange(count), np.ones(count))


def visits(visit: Visit) -> Iterator[Visit]:
    """Every decision and ending that some deal reaches when all follow the strategy."""
    yield visit
    for call in visit.children:
        if visit.chances[call].any():
            yield from visits(visit.after(call, visit.chances[call]))

"""What every simple way of bidding would earn a seat, against two rivals who keep to the strategy.

A plan opens or not, goes on against a rival up to some rung of the ladder, or bids misère. Whatever
the plan, the strategy names the contract and whists, so that only the bidding is compared.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cardodds.preferans.auction.bids import LADDER, MISERE
from cardodds.preferans.auction.discards import Masks
from cardodds.preferans.auction.learner.extensive_form import Batch
from cardodds.preferans.auction.learner.seating import Players
from cardodds.preferans.auction.rules import PASS
from cardodds.preferans.auction.visits import Floats, Visit, start

Flags = NDArray[np.bool_]
OVER, OPENED = 0, 1


@dataclass(frozen=True, eq=False)
class Step:
    """One kind of decision: what going on, and then keeping to the strategy, gains over a pass."""

    kind: str
    """``"open"``, ``"overcall"`` or ``"go on"``."""
    rung: int
    before: int
    """The rung of the seat's previous bid, if it has made one."""
    numbers: Masks
    reach: Floats
    gain: Floats


@dataclass(frozen=True, eq=False)
class Plans:
    """A line for each deal, in whists."""

    passing: Floats
    misere: Floats
    """What misère gains over a pass, wherever it may be bid."""
    rungs: Floats
    """By whether the seat opened, what being ready to bid each rung adds to stopping below it."""
    steps: list[Step]

    def earned(self, opens: Flags, limit: Masks, misere: Flags) -> Floats:
        """``limit`` is the highest rung to bid against a rival."""
        ready = np.arange(len(LADDER)) <= np.maximum(limit, 0)[:, None]
        over, opened = (self.rungs * ready[:, None]).sum(axis=2).T
        return np.asarray(self.passing + np.where(misere, self.misere, over + opens * opened))


def plans(players: Players, deals: Batch, seat: int) -> Plans:
    count = len(deals.views)
    found = Plans(np.zeros(count), np.zeros(count), np.zeros((count, 2, len(LADDER))), [])
    _follow(found, start(players, deals), seat, None)
    return found


def _follow(found: Plans, visit: Visit, seat: int, last: tuple[int, int] | None) -> None:
    """``last`` is whether the seat opened, and the rung of its latest bid."""
    calls, numbers = visit.calls, visit.numbers
    if calls.stage == "auction" and calls.turn != seat:
        for call, chances in visit.chances.items():
            if chances.any():
                _follow(found, visit.after(call, chances), seat, last)
        return
    stopping = visit.whists(seat, PASS if calls.stage == "auction" else None)
    if last is None:
        found.passing[numbers] += visit.reach * stopping
    else:
        found.rungs[numbers, last[0], last[1]] += visit.reach * stopping
    if str(MISERE) in visit.children:
        found.misere[numbers] += visit.reach * (visit.whists(seat, str(MISERE)) - stopping)
    if calls.stage == "auction" and visit.going_on:
        opened = last[0] if last else OVER if calls.bid else OPENED
        found.rungs[numbers, opened, visit.rung] -= visit.reach * stopping
        kind = "go on" if last else "overcall" if calls.bid else "open"
        gain = visit.whists(seat, visit.going_on) - stopping
        found.steps.append(
            Step(kind, visit.rung, last[1] if last else 0, numbers, visit.reach, gain)
        )
        _follow(found, visit.after(visit.going_on), seat, (opened, visit.rung))

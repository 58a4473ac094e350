"""Solved deals as the learner takes them: each player's views, and how every play would end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from cardodds.preferans.auction.all_pass import all_pass_tricks
from cardodds.preferans.auction.defence import first_share
from cardodds.preferans.auction.discards import MISERE, Masks, kept
from cardodds.preferans.auction.learner.extensive_form import Batch
from cardodds.preferans.auction.solved_deals import UNPLAYED
from cardodds.preferans.auction.tree import ALL_PASS, COUNTS
from cardodds.preferans.auction.views import Views, views_of
from cardodds.preferans.masks import PACK
from cardodds.preferans.play import STRAINS


@dataclass(frozen=True, eq=False)
class Sample:
    """Deals with their tricks by seat and strain, before the scoring is chosen."""

    hands: Masks
    tricks: Masks
    views: Views
    contracts: Views
    """The outcome of each seat's play in each strain."""

    @classmethod
    def of(cls, hands: Masks, tricks: Masks) -> "Sample":
        talons = PACK ^ hands.sum(axis=1)
        views = np.hstack([views_of(hand, talons) for hand in hands.T])
        return cls(hands, tricks, views, _contracts(hands, tricks))

    def first(self, count: int) -> "Sample":
        arrays = self.hands, self.tricks, self.views, self.contracts
        return Sample(*(array[:count] for array in arrays))  # type: ignore[arg-type]

    def may_play(self, seat: int, strain: str) -> NDArray[np.bool_]:
        return np.asarray(self.tricks[:, seat - 1, STRAINS.index(strain)] != UNPLAYED)

    def erring(self, one_in: int) -> "Sample":
        """Declarer plays a trick worse on one deal in so many."""
        tricks = self.tricks.copy()
        worse = np.clip(tricks[::one_in] + np.array([-1] * MISERE + [1]), 0, 10)
        tricks[::one_in] = np.where(tricks[::one_in] == UNPLAYED, UNPLAYED, worse)
        contracts = self.contracts.copy()
        contracts[::one_in] = _contracts(self.hands[::one_in], tricks[::one_in])
        return replace(self, tricks=tricks, contracts=contracts)

    def deals(self, scoring: str, imagined: Sequence[int] = (0, 0, 0)) -> Batch:
        """``imagined`` sets the all-pass policy of each seat."""
        passed = all_pass_tricks(self.hands, talon_open=scoring != "rostov", imagined=imagined)
        outcomes = np.column_stack([self.contracts, passed @ COUNTS ** np.arange(3)[::-1]])
        return Batch(self.views, outcomes.astype(np.int16))


def _contracts(hands: Masks, tricks: Masks) -> Views:
    found = np.zeros(tricks.shape, np.int16)
    for seat, strain in np.ndindex(3, MISERE + 1):
        played = tricks[:, seat, strain] != UNPLAYED
        taken = tricks[played, seat, strain]
        _, left, right = np.roll(hands[played], -seat, axis=1).T
        found[played, seat, strain] = COUNTS * taken
        if strain != MISERE:
            ten = kept(PACK ^ left ^ right, strain)
            found[played, seat, strain] += first_share(ten, left, right, strain, 10 - taken)
    return found.reshape(-1, ALL_PASS)

"""Players seated at a tree: what they call, and what they win."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from cardodds.preferans.auction.learner import walks
from cardodds.preferans.auction.learner.extensive_form import BLOCK, Batch, Tree

Weights = NDArray[np.float32]
PLAYERS = 3
_DEEPEST = 64


@dataclass(frozen=True, eq=False)
class Players:
    """``weights`` are by network, row and hidden unit, and ``seats`` gives each player's network.

    A call that looks worse by ``temperature`` is made e times less often.
    """

    tree: Tree
    weights: Weights
    temperature: float
    seats: tuple[int, ...] = (0,) * PLAYERS

    @classmethod
    def alike(cls, tree: Tree, weights: Weights, temperature: float) -> "Players":
        return cls(tree, weights[None], temperature)

    def seating(self, player: int, weights: Weights) -> "Players":
        """The same players but one, who may have more hidden units than the others."""
        seated = np.zeros((len(self.weights) + 1, *weights.shape), np.float32)
        seated[:-1, :, : self.weights.shape[2]] = self.weights
        seated[-1] = weights
        seats = (*self.seats[:player], len(self.weights), *self.seats[player + 1 :])
        return replace(self, weights=seated, seats=seats)

    def payoffs(
        self, deals: Batch, node: int = 0, plan: NDArray[np.int8] | None = None
    ) -> NDArray[np.float64]:
        """Each player's expectation on each deal from ``node`` on, with any calls of ``plan``."""
        found = np.empty((len(deals.views), PLAYERS))
        walks.fill_payoffs(self.tree, self.table(plan), deals, node, found)
        return found

    def chances(self, views: NDArray[np.int16], node: int) -> NDArray[np.float32]:
        """The chance of each call at a node, on each deal."""
        found = np.empty((len(views), self.tree.nodes[node, 2]), np.float32)
        walks.fill_chances(self.tree, self.table(), views, node, found)
        return found

    def free_plan(self) -> NDArray[np.int8]:
        return np.full(len(self.tree.nodes), walks.FREE, np.int8)

    def table(self, plan: NDArray[np.int8] | None = None) -> walks.Workspace:
        return walks.Workspace(
            in_blocks(self.weights),
            np.array(self.seats),
            float(self.temperature),
            self.free_plan() if plan is None else plan,
            np.empty((_DEEPEST, _DEEPEST), np.float32),
            in_blocks(np.empty((1, self.weights.shape[2]), np.float32)),
        )


def in_blocks(weights: Weights) -> Weights:
    """The same memory, with the units counted off as the walks want them."""
    return weights.reshape(*weights.shape[:-1], -1, BLOCK)

"""A game as arrays: a public tree of calls, and what each deal shows to whom and pays."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Sizes that are known when the walks are compiled make them several times faster.
SEEN, HEARD, BLOCK = 6, 5, 32
"""The rows in a view, the rows at a node, and the number by which hidden units are counted."""
LEAF = -1
HIDDEN = -1
"""As the first row of a view: this deal does not allow the calls that depend on the view."""


class Tree(NamedTuple):
    """Node 0 is the root. A *row* is a line of a player's weights, and stands for one fact."""

    nodes: NDArray[np.int32]
    """The player, his first edge, the number of edges, then the rows of what he has heard. At a
    leaf: LEAF, the start of its payoffs, and which of the deal's outcomes picks among them."""
    edges: NDArray[np.int32]
    """The next node, the view by which the player judges this call, and the call's own row."""
    payoffs: NDArray[np.float32]
    """A column for each of three players."""


class Batch(NamedTuple):
    views: NDArray[np.int16]
    """By deal and view, the rows of what one player sees of his own cards."""
    outcomes: NDArray[np.int16]


@dataclass
class Rows:
    """Numbers for facts, in the order in which they are first named."""

    start: int = 0
    numbers: dict[tuple[Hashable, ...], int] = field(default_factory=dict)

    def __call__(self, *fact: Hashable) -> int:
        return self.numbers.setdefault(fact, len(self))

    def __len__(self) -> int:
        return self.start + len(self.numbers)


def tree_of(
    nodes: Sequence[Sequence[int]],
    edges: Sequence[Sequence[int]],
    payoffs: Sequence[Sequence[float]],
) -> Tree:
    padded = [[*node, *[0] * (3 + HEARD - len(node))] for node in nodes]
    return Tree(
        np.array(padded, np.int32), np.array(edges, np.int32), np.array(payoffs, np.float32)
    )

"""The numbers that are learnt, and how they make up a player's weights."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from cardodds.preferans.auction.learner.seating import Weights


@dataclass(frozen=True, eq=False)
class Knowledge:
    """Which facts a player can tell apart.

    The first rows come in ``blocks``, each as long as ``features``, and share what is learnt about
    each feature. The rows in ``own`` also learn for themselves, and any other row stays zero.
    """

    rows: int
    own: NDArray[np.int64]
    features: Weights
    blocks: int = 0

    @property
    def shared(self) -> int:
        return self.blocks * int(self.features.shape[1])

    @property
    def size(self) -> int:
        return self.shared + len(self.own)

    def complete(self) -> "Knowledge":
        """That of a player who tells every fact from every other."""
        return replace(self, own=np.arange(self.rows))


@dataclass(frozen=True, eq=False)
class Network:
    knowledge: Knowledge
    numbers: Weights
    """A line for each feature of each block and then for each own row; a column for each unit."""

    def weights(self) -> Weights:
        known, units = self.knowledge, self.numbers.shape[1]
        weights = np.zeros((known.rows, units), np.float32)
        shared = self.numbers[: known.shared].reshape(known.blocks, known.features.shape[1], units)
        weights[: known.blocks * len(known.features)] = (known.features @ shared).reshape(-1, units)
        weights[known.own] += self.numbers[known.shared :]
        return weights

    def slopes(self, gradient: Weights) -> Weights:
        """A gradient in the weights, as one in the numbers."""
        known, units = self.knowledge, self.numbers.shape[1]
        blocks = gradient[: known.blocks * len(known.features)]
        shared = known.features.T @ blocks.reshape(known.blocks, len(known.features), units)
        return np.vstack([shared.reshape(-1, units), gradient[known.own]])


def fresh(knowledge: Knowledge, units: int, calls: NDArray[np.int32], seed: int) -> Network:
    """Small random numbers, but zero in the rows of ``calls``, so that all calls look alike."""
    numbers = (uniform(seed, knowledge.size * units).reshape(-1, units) - 0.5).astype(np.float32)
    numbers[knowledge.shared :][np.isin(knowledge.own, calls)] = 0
    return Network(knowledge, numbers)


def enlarged(network: Network, more: int, calls: NDArray[np.int32], seed: int) -> Network:
    """A network that plays just as this one does, but may learn every fact, with more units."""
    known = network.knowledge
    narrow = np.hstack([network.numbers, fresh(known, more, calls, seed).numbers])
    numbers = np.zeros((known.complete().size, narrow.shape[1]), np.float32)
    numbers[np.r_[: known.shared, known.shared + known.own]] = narrow
    return Network(known.complete(), numbers)


def uniform(seed: int, count: int) -> NDArray[np.float64]:
    """Uniform numbers from the raw bits of PCG64, which numpy keeps the same in all releases."""
    return np.asarray((np.random.PCG64(seed).random_raw(count) >> 11) / 2**53)

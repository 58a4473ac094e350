"""Learning by play: all three players together, or one against two who do not change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cardodds.preferans.auction.learner import walks
from cardodds.preferans.auction.learner.extensive_form import Batch, Tree
from cardodds.preferans.auction.learner.network import Network, uniform
from cardodds.preferans.auction.learner.seating import PLAYERS, Players, Weights, in_blocks

_MEMORY = 0.995


@dataclass(frozen=True)
class Schedule:
    """The step size falls evenly to zero, and the temperature by a constant factor a step."""

    steps: int
    batch: int
    rate: float
    temperatures: tuple[float, float]
    """At the start, and from half way on."""
    breadth: float
    """A call that looks this much worse is explored, and counts, e times less."""
    decay: float = 0.0
    """The share of a step by which the numbers shrink back toward where they began."""
    caution: float = 1e-6
    """Slopes below this, a deal, are those of rare facts, and make smaller steps."""

    def temperature(self, step: int) -> float:
        first, last = self.temperatures
        return float(first * (last / first) ** min(2 * step / self.steps, 1))


def self_play(tree: Tree, start: Network, deals: Batch, schedule: Schedule, seed: int) -> Network:
    """One network learns in all the seats."""

    def seated(weights: Weights, temperature: float) -> Players:
        return Players.alike(tree, weights, temperature)

    return _train(start, seated, range(PLAYERS), deals, schedule, seed)


def best_reply(
    others: Players, player: int, start: Network, deals: Batch, schedule: Schedule, seed: int
) -> Network:
    """One player learns to exploit the others, who keep their weights and their temperature."""
    table = others.seating(player, start.weights())

    def seated(weights: Weights, _: float) -> Players:
        table.weights[-1] = weights
        return table

    return _train(start, seated, [player], deals, schedule, seed)


def _train(
    start: Network,
    seated: Callable[[Weights, float], Players],
    learners: Sequence[int],
    deals: Batch,
    schedule: Schedule,
    seed: int,
) -> Network:
    network = replace(start, numbers=start.numbers.copy())
    square = np.zeros_like(start.numbers)
    batch = min(schedule.batch, len(deals.views))
    for step in range(schedule.steps):
        first = step % (len(deals.views) // batch) * batch
        some = Batch(*(array[first : first + batch] for array in deals))
        players = seated(network.weights(), schedule.temperature(step))
        breadth = max(schedule.breadth, 2 * players.temperature)
        lucks = uniform(seed << 32 | step, PLAYERS * batch).reshape(PLAYERS, batch)
        gradient = np.zeros((start.knowledge.rows, start.numbers.shape[1]), np.float32)
        table, slots = players.table(), in_blocks(gradient)
        for player in learners:
            walks.add_gradient(players.tree, table, some, player, lucks[player], breadth, slots)
        # Each slope is scaled by its usual size. Momentum would make the players chase each other
        # round a mixed equilibrium, so there is none.
        slopes = network.slopes(gradient) / batch
        square += (1 - _MEMORY) * (slopes * slopes - square)
        spread = np.sqrt(square / (1 - _MEMORY ** (step + 1))) + schedule.caution
        pull = schedule.decay * (network.numbers - start.numbers)
        rate = schedule.rate * (1 - step / schedule.steps)
        network.numbers[:] -= rate * (slopes / spread + pull)
    return network

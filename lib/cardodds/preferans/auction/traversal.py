"""Compiled traversals of a game in extensive form. Nothing here knows of preferans.

**The game** is a public tree of actions. A deal, which chance fixes before the root, gives each
player some private *views*, and each terminal node an *outcome* that picks its row of payoffs.

**The network.** All that a player knows is a few *features*, which are numbers. Each feature f has
an embedding e(f), and so has each kind of action a. At a node he values an action at

    Q(a) = e(a) . relu(sum of e(f) over the features of his view and of the node),

which is a network with one leaky hidden layer. His policy is the softmax, exp(Q(a) / T) scaled to
add up to 1, at a temperature T; an action more than 4 T behind the best gets nothing. He is given
no view but the one that the tree names for the action.

**The loss.** At a node of the learning player, each action is followed by one sampled line to the
end of the deal, which pays him u(a). With weights p(a) that favour the actions that look good, the
regret for a is estimated as Q(a) - sum p Q, and observed as u(a) - sum p u. The loss is half the
p-weighted sum of their squared differences. With d(a) = Q(a) - u(a) and p held fixed, its gradient
in Q(a) is p(a) (d(a) - sum p d).

**Rare decisions.** Deals on which they arise may be supplied in greater numbers, each with a
smaller *weight*, so that the players' beliefs stay true. A decision's loss is then multiplied by
the mean *emphasis* of its actions under p. That depends only on what the player knows, and so moves
the network's attention without moving its aim. Positions that good play never reaches are met on a
few *wandering* lines, which count for little. There the other players choose loosely and
often too boldly, and the learner takes the actions that *lure* him on.

Trying the untaken actions by one line each is the *probing* of Gibson, Lanctot, Burch, Szafron and
Bowling, "Generalized sampling and variance in counterfactual regret minimization" (2012).
"""

from collections.abc import Sequence
from math import exp
from typing import Any, NamedTuple, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic
from numpy.typing import ArrayLike, NDArray

from cardodds.simulation.compiling import PART_OPTIONS, Function, entry_point

# Sizes that are known when the traversals are compiled make them several times faster.
VIEW_FEATURES = 8
NODE_FEATURES = 6
BOLDER_ACTIONS = 3
BLOCK = 32
"""The hidden units are held, and added, in blocks of so many."""

TERMINAL = -1
"""In place of a node's player."""
NEVER = 2**15
"""In place of a bound on features, all of which are lower."""
NO_ACTION = -1
"""In place of a bolder action."""
BARRED = -1
"""In place of a view's features: this deal does not allow the actions that are judged by it."""

_BARRED_VALUE = -1e9
# The ReLU's slope below zero. Without it, rare positions end with every unit off for good.
_LEAK = np.float32(0.1)
# An action that is this many temperatures behind the best is not taken at all.
_SOFTMAX_CUT = 4
# On one deal in so many even a hopeless action gets this weight, so that its value can recover.
_EXPLORE_ALL_ONCE_IN, _LEAST_WEIGHT = 8, 0.01
# That of an action that is bolder than the best, as a share of the best's.
_BOLDER_WEIGHT, _WANDERING_BOLDER_WEIGHT = 0.1, 0.25
_LONG_SHOT = 0.15
_WANDER_ONCE_IN, _WANDERING_WEIGHT, _WANDERING_TEMPERATURE, _LURE = 5, 0.15, 4.0, 10


class Node(NamedTuple):
    """A decision, or with the player TERMINAL the end of a deal."""

    player: int
    first_edge: int = 0
    edge_count: int = 0
    features: Sequence[int] = (0,) * NODE_FEATURES
    """What the player knows of the actions so far."""
    first_payoff: int = 0
    """At the end: the row of ``Tree.payoffs`` for an outcome of 0."""
    outcome: int = 0
    """At the end: the column of ``Batch.outcomes`` that is added to ``first_payoff``."""
    shift: int = 0
    least: int = 0
    most: int = NEVER
    """A view's first feature is lowered by ``shift``, and then held between these two.

    It can thus tell how a hand stands to the position, and like positions share what they learn.
    """


class Edge(NamedTuple):
    """An action that is open at a node."""

    child: int
    view_number: int
    """Which of the deal's views the player judges it by."""
    action: int
    """The feature that stands for this kind of action."""
    emphasis: int = 1
    bolder: Sequence[int] = (NO_ACTION,) * BOLDER_ACTIONS
    """The places, at the same node, of actions that are tried whenever this one looks best.

    The last of them is a long shot, and is tried less often.
    """
    barred_from: int = NEVER
    """The action is not open to a player whose view has a first feature as high as this."""
    lures: int = 0
    """Whether the learner nearly always takes it when he is wandering."""


class Tree(NamedTuple):
    """Record arrays with the fields of Node and Edge. Node 0 is the root."""

    nodes: Any
    edges: Any
    payoffs: NDArray[np.float32]
    """A column for each of three players."""


class Batch(NamedTuple):
    """Some deals."""

    views: NDArray[np.int16]
    """By deal and view, its features."""
    outcomes: NDArray[np.int16]
    weights: NDArray[np.float32]
    """How much each counts in learning."""

    def where(self, chosen: Any) -> "Batch":
        return Batch(self.views[chosen], self.outcomes[chosen], self.weights[chosen])


class Workspace(NamedTuple):
    """The players, and scratch arrays, since compiled code may not allocate."""

    embeddings: Any
    """By network, feature, block and unit."""
    networks: Any
    """The network of each player."""
    temperature: float
    hidden: Any
    """The hidden layer, shaped as the embedding of a single feature."""
    policies: Any
    """A policy for each depth of a recursion."""
    policy: Any
    """The policy on the line that is being followed."""
    probe_policy: Any
    value_gradient: Any
    """The gradient of the loss in the value of each action."""


def tree_of(nodes: Sequence[Node], edges: Sequence[Edge], payoffs: ArrayLike) -> Tree:
    shapes = {"features": (NODE_FEATURES,), "bolder": (BOLDER_ACTIONS,)}
    node_type = [(name, np.int32, shapes.get(name, ())) for name in Node._fields]
    edge_type = [(name, np.int32, shapes.get(name, ())) for name in Edge._fields]
    return Tree(
        np.array(nodes, node_type), np.array(edges, edge_type), np.array(payoffs, np.float32)
    )


def _fast(function: Function) -> Function:
    """Compile a part whose sums may be taken in any order, and so by vector instructions."""
    return cast(Function, numba.njit(fastmath=True, **PART_OPTIONS)(function))


def _fast_inlined(function: Function) -> Function:
    return cast(Function, numba.njit(fastmath=True, forceinline=True, **PART_OPTIONS)(function))


# LLVM does not find the vector instructions in loops this short, so it is handed a block as one
# vector.
_VECTOR = ir.VectorType(ir.FloatType(), BLOCK)


def _block_pointer(context: Any, builder: Any, kind: Any, array: Any, block: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [block])


@intrinsic
def _add_block(_: Any, target: Any, to: Any, source: Any, start: Any, factor: Any) -> Any:
    """target[to] += factor * source[start], counting blocks from the start of each array."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        target, to, source, start, factor = arguments
        target_type, _, source_type, _, _ = signature.args
        written = _block_pointer(context, builder, target_type, target, to)
        read = _block_pointer(context, builder, source_type, source, start)
        # A shuffle by a mask of zeros copies the first element to every place.
        first = builder.insert_element(_VECTOR(None), factor, ir.IntType(32)(0))
        factors = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), BLOCK)(None))
        scaled = builder.fmul(factors, builder.load(read, align=4))
        builder.store(builder.fadd(builder.load(written, align=4), scaled), written, align=4)

    return numba.void(target, numba.int64, source, numba.int64, numba.float32), build


@_fast_inlined
def _add_row(target: Any, to: int, source: Any, row: int, factor: Any) -> None:
    """target[to] += factor * source[row], for arrays by feature, block and unit."""
    blocks = target.shape[1]
    for block in range(blocks):
        _add_block(target, to * blocks + block, source, row * blocks + block, factor)  # type: ignore[call-arg]


@_fast_inlined
def _first_feature(node: Any, view: Any) -> Any:
    return min(max(view[0] - node.shift, node.least), node.most)


@_fast_inlined
def _forward(node: Any, view: Any, embeddings: Any, hidden: Any) -> None:
    """Fill the hidden layer: the ReLU of the sum of the features' embeddings."""
    for block in range(hidden.shape[1]):
        for unit in range(BLOCK):
            hidden[0, block, unit] = 0
    _add_row(hidden, 0, embeddings, _first_feature(node, view), 1)
    for place in range(1, VIEW_FEATURES):
        _add_row(hidden, 0, embeddings, view[place], 1)
    for place in range(NODE_FEATURES):
        _add_row(hidden, 0, embeddings, node.features[place], 1)
    for block in range(hidden.shape[1]):
        for unit in range(BLOCK):
            hidden[0, block, unit] = max(hidden[0, block, unit], _LEAK * hidden[0, block, unit])


@_fast_inlined
def _action_values(tree: Any, work: Any, views: Any, node: Any, values: Any) -> None:
    """Fill ``values`` with Q. Neighbouring actions that share a view share its forward pass."""
    embeddings, hidden = work.embeddings[work.networks[node.player]], work.hidden
    view_in_hidden = -1
    for action in range(node.edge_count):
        edge = tree.edges[node.first_edge + action]
        if not BARRED < views[edge.view_number, 0] < edge.barred_from:
            values[action] = _BARRED_VALUE
            continue
        if edge.view_number != view_in_hidden:
            _forward(node, views[edge.view_number], embeddings, hidden)
            view_in_hidden = edge.view_number
        value = np.float32(0)
        for block in range(hidden.shape[1]):
            for unit in range(BLOCK):
                value += embeddings[edge.action, block, unit] * hidden[0, block, unit]
        values[action] = value


@_fast_inlined
def _softmax(values: Any, count: int, temperature: float, floor: float) -> None:
    """Turn values into chances, in place. Each allowed action's weight is raised by ``floor``."""
    best, total = _BARRED_VALUE, 0.0
    for action in range(count):
        best = max(best, values[action])
    for action in range(count):
        logit = (values[action] - best) / temperature
        if logit == 0:  # The commonest case, which is spared the exponential.
            weight = 1.0
        elif logit > -_SOFTMAX_CUT:
            weight = exp(logit)
        else:
            weight = 0.0
        values[action] = weight + (floor if values[action] > _BARRED_VALUE else 0)
        total += values[action]
    for action in range(count):
        values[action] /= total


@_fast_inlined
def _policy(tree: Any, work: Any, views: Any, node: Any, chances: Any) -> None:
    _action_values(tree, work, views, node, chances)
    _softmax(chances, node.edge_count, work.temperature, 0.0)


@_fast_inlined
def _sample(chances: Any, count: int, uniform: float) -> tuple[int, float]:
    """An action drawn by inversion, and the uniform number rescaled for the next draw."""
    last_possible = 0
    for action in range(count):
        if uniform < chances[action]:
            return action, uniform / chances[action]
        uniform -= chances[action]
        if chances[action] > 0:
            last_possible = action
    # Rounding has left the chances just short of 1.
    return last_possible, 0.5


@_fast
def _expected_payoffs(
    tree: Any, work: Any, views: Any, outcomes: Any, start: int, depth: int
) -> tuple[float, float, float]:
    """What the three players expect on this deal from a node on, summed over every line."""
    node = tree.nodes[start]
    if node.player == TERMINAL:
        paid = tree.payoffs[node.first_payoff + outcomes[node.outcome]]
        return np.float64(paid[0]), np.float64(paid[1]), np.float64(paid[2])
    chances = work.policies[depth]
    _policy(tree, work, views, node, chances)
    first = second = third = 0.0
    for action in range(node.edge_count):
        if chances[action] > 0:
            child = np.int64(tree.edges[node.first_edge + action].child)
            later = _expected_payoffs(tree, work, views, outcomes, child, depth + 1)  # type: ignore[arg-type]
            first += chances[action] * later[0]
            second += chances[action] * later[1]
            third += chances[action] * later[2]
    return first, second, third


@_fast
def _probe(tree: Any, work: Any, views: Any, outcomes: Any, start: int, uniform: float) -> int:
    """The row of payoffs at the end of one line, sampled from the policies from a node on."""
    node = tree.nodes[start]
    while node.player != TERMINAL:
        _policy(tree, work, views, node, work.probe_policy)
        action, uniform = _sample(work.probe_policy, node.edge_count, uniform)
        node = tree.nodes[tree.edges[node.first_edge + action].child]
    return int(node.first_payoff + outcomes[node.outcome])


@_fast_inlined
def _try_the_bolder(tree: Any, node: Any, weights: Any, share: float) -> None:
    """Without this, an action that is bad on nearly all deals is never found good on any."""
    best = 0
    for action in range(node.edge_count):
        if weights[action] > weights[best]:
            best = action
    for place in range(BOLDER_ACTIONS):
        bolder = tree.edges[node.first_edge + best].bolder[place]
        if bolder != NO_ACTION:
            wanted = share * weights[best] * (_LONG_SHOT if place == BOLDER_ACTIONS - 1 else 1)
            moved = max(wanted - weights[bolder], 0)
            weights[best] -= moved
            weights[bolder] += moved


@_fast
def _regret_gradient(
    tree: Any, work: Any, views: Any, outcomes: Any, node: Any, exploration: float, uniform: float
) -> None:
    """Fill ``work.policy`` with the weights p, and ``work.value_gradient`` from probes.

    p is the softmax at the temperature ``exploration``. All the probes use the same uniform number,
    so that their differences are less noisy. An action that has all the weight has no regret.
    """
    weights, errors = work.policy, work.value_gradient
    _action_values(tree, work, views, node, errors)
    for action in range(node.edge_count):
        weights[action] = errors[action]
    explores_all = int(uniform * 2**30) % _EXPLORE_ALL_ONCE_IN == 0
    _softmax(weights, node.edge_count, exploration, _LEAST_WEIGHT if explores_all else 0.0)
    _try_the_bolder(tree, node, weights, _BOLDER_WEIGHT)
    mean_error = emphasis = 0.0
    for action in range(node.edge_count):
        emphasis += weights[action] * tree.edges[node.first_edge + action].emphasis
        if 0 < weights[action] < 1:
            child = tree.edges[node.first_edge + action].child
            ending = _probe(tree, work, views, outcomes, child, uniform)
            errors[action] -= tree.payoffs[ending, node.player]
            mean_error += weights[action] * errors[action]
    for action in range(node.edge_count):
        probed = 0 < weights[action] < 1
        errors[action] = emphasis * weights[action] * (errors[action] - mean_error) if probed else 0


@_fast
def _backpropagate(
    tree: Any, work: Any, views: Any, node: Any, weight: float, gradient: Any
) -> None:
    """Carry ``work.value_gradient`` back to the embeddings, adding to ``gradient``."""
    embeddings, hidden = work.embeddings[work.networks[node.player]], work.hidden
    for action in range(node.edge_count):
        slope, edge = weight * work.value_gradient[action], tree.edges[node.first_edge + action]
        if slope == 0:
            continue
        view = views[edge.view_number]
        _forward(node, view, embeddings, hidden)
        _add_row(gradient, edge.action, hidden, 0, slope)
        # The hidden layer is overwritten with the gradient of Q in the sum before the ReLU.
        for block in range(hidden.shape[1]):
            for unit in range(BLOCK):
                active = np.float32(1) if hidden[0, block, unit] > 0 else _LEAK
                hidden[0, block, unit] = active * embeddings[edge.action, block, unit]
        _add_row(gradient, _first_feature(node, view), hidden, 0, slope)
        for place in range(1, VIEW_FEATURES):
            _add_row(gradient, view[place], hidden, 0, slope)
        for place in range(NODE_FEATURES):
            _add_row(gradient, node.features[place], hidden, 0, slope)


@_fast_inlined
def _lure(tree: Any, node: Any, chances: Any) -> None:
    total = 0.0
    for action in range(node.edge_count):
        chances[action] += _LURE * tree.edges[node.first_edge + action].lures
        total += chances[action]
    for action in range(node.edge_count):
        chances[action] /= total


@entry_point()
def add_gradient(
    tree: Any, work: Any, deals: Any, player: int, uniforms: Any, exploration: float, gradient: Any
) -> None:
    """Follow one line through each deal, and add the loss's gradient at ``player``'s nodes.

    He draws his actions from the weights p, and the others draw theirs from their policies.
    """
    for deal in range(len(uniforms)):
        views, outcomes, uniform = deals.views[deal], deals.outcomes[deal], uniforms[deal]
        node, wanders = tree.nodes[0], int(uniform * 2**40) % _WANDER_ONCE_IN == 0
        weight = deals.weights[deal] * (_WANDERING_WEIGHT if wanders else 1)
        while node.player != TERMINAL:
            if node.player == player:
                # The later binary digits of a uniform number are another, nearly independent.
                for_probes = uniform * 1024 % 1
                _regret_gradient(tree, work, views, outcomes, node, exploration, for_probes)
                _backpropagate(tree, work, views, node, weight, gradient)
                if wanders:
                    _lure(tree, node, work.policy)
            elif wanders:
                _action_values(tree, work, views, node, work.policy)
                _softmax(work.policy, node.edge_count, _WANDERING_TEMPERATURE, 0.0)
                _try_the_bolder(tree, node, work.policy, _WANDERING_BOLDER_WEIGHT)
            else:
                _policy(tree, work, views, node, work.policy)
            action, uniform = _sample(work.policy, node.edge_count, uniform)
            node = tree.nodes[tree.edges[node.first_edge + action].child]


@entry_point()
def fill_payoffs(tree: Any, work: Any, deals: Any, start: int, payoffs: Any) -> None:
    for deal in range(len(payoffs)):
        views, outcomes = deals.views[deal], deals.outcomes[deal]
        expected = _expected_payoffs(tree, work, views, outcomes, start, np.int64(0))  # type: ignore[arg-type]
        payoffs[deal, 0], payoffs[deal, 1], payoffs[deal, 2] = expected


@entry_point()
def fill_policies(tree: Any, work: Any, views: Any, node: int, policies: Any) -> None:
    for deal in range(len(policies)):
        _policy(tree, work, views[deal], tree.nodes[node], policies[deal])

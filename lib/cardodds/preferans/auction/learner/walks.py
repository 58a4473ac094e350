"""The compiled walks of the tree. They are in one file because Numba's cache watches only one.

A call's estimated worth is  w . max(0, sum of the rows seen and heard),  where w is the call's own
row. No walk gives a player any view but the one that the tree names for his call.
"""

from collections.abc import Callable
from math import exp
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic

from cardodds.preferans.auction.learner.compiling import entry_point
from cardodds.preferans.auction.learner.extensive_form import BLOCK, HEARD, HIDDEN, LEAF, SEEN

FREE = -1
"""In a plan: the player at this node follows his weights."""
_BARRED = -1e9
# A call that is more than four temperatures behind the best is not made at all.
_LONGEST_LAG = -4
# On one deal in so many, even a call that looks hopeless gets this weight, so that it can recover.
_ONE_IN, _LEAST_WEIGHT = 8, 0.01

_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "fastmath": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}

Function = TypeVar("Function", bound=Callable[..., Any])


class Workspace(NamedTuple):
    """The players, and room to work in."""

    weights: Any
    """By network, row, block and unit."""
    seats: Any
    """The network of each player."""
    temperature: float
    plan: Any
    """For each node, the number of the call that must be made there, or FREE."""
    chances: Any
    hidden: Any


def _compiled(function: Function) -> Function:
    return cast(Function, numba.njit(**_OPTIONS)(function))


def _inlined(function: Function) -> Function:
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


# LLVM does not find the vector instructions in loops this short, so a block is given to it as one
# vector.
_VECTOR = ir.VectorType(ir.FloatType(), BLOCK)


def _block(context: Any, builder: Any, kind: Any, array: Any, number: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [number])


@intrinsic
def _add_block(_: Any, target: Any, to: Any, source: Any, start: Any, factor: Any) -> Any:
    """target[to] += factor * source[start], counting blocks from the start of each array."""

    def build(context: Any, builder: Any, signature: Any, given: Any) -> None:
        sink = _block(context, builder, signature.args[0], *given[:2])
        tap = _block(context, builder, signature.args[2], *given[2:4])
        factors = builder.insert_element(_VECTOR(None), given[4], ir.IntType(32)(0))
        factors = builder.shuffle_vector(
            factors, factors, ir.VectorType(ir.IntType(32), BLOCK)(None)
        )
        scaled = builder.fmul(factors, builder.load(tap, align=4))
        builder.store(builder.fadd(builder.load(sink, align=4), scaled), sink, align=4)

    return numba.void(target, numba.int64, source, numba.int64, numba.float32), build


@_inlined
def _add(target: Any, row: int, source: Any, other: int, factor: Any) -> None:
    blocks = target.shape[1]
    for block in range(blocks):
        _add_block(target, row * blocks + block, source, other * blocks + block, factor)  # type: ignore[call-arg]


@_inlined
def _think(nodes: Any, node: int, views: Any, view: int, weights: Any, hidden: Any) -> None:
    for block in range(hidden.shape[1]):
        for unit in range(BLOCK):
            hidden[0, block, unit] = 0
    for place in range(SEEN):
        _add(hidden, 0, weights, views[view, place], 1)
    for place in range(HEARD):
        _add(hidden, 0, weights, nodes[node, 3 + place], 1)
    for block in range(hidden.shape[1]):
        for unit in range(BLOCK):
            hidden[0, block, unit] = max(hidden[0, block, unit], np.float32(0))


@_inlined
def _estimate(tree: Any, table: Any, views: Any, node: int, worths: Any) -> None:
    nodes, hidden, seen = tree.nodes, table.hidden, -1
    weights = table.weights[table.seats[nodes[node, 0]]]
    for call in range(nodes[node, 2]):
        edge = nodes[node, 1] + call
        view, own, worth = tree.edges[edge, 1], tree.edges[edge, 2], np.float32(0)
        if views[view, 0] == HIDDEN:
            worths[call] = _BARRED
            continue
        if view != seen:
            _think(nodes, node, views, view, weights, hidden)
            seen = view
        for block in range(hidden.shape[1]):
            for unit in range(BLOCK):
                worth += weights[own, block, unit] * hidden[0, block, unit]
        worths[call] = worth


@_inlined
def _soften(worths: Any, count: int, temperature: float, least: float) -> None:
    """Turn worths into chances, in place."""
    best, total = _BARRED, 0.0
    for call in range(count):
        best = max(best, worths[call])
    for call in range(count):
        lag = (worths[call] - best) / temperature
        odds = 1.0 if lag == 0 else exp(lag) if lag > _LONGEST_LAG else 0.0
        worths[call] = odds + (least if worths[call] > _BARRED else 0)
        total += worths[call]
    for call in range(count):
        worths[call] /= total


@_inlined
def _choose(tree: Any, table: Any, views: Any, node: int, chances: Any) -> None:
    if table.plan[node] == FREE:
        _estimate(tree, table, views, node, chances)
        _soften(chances, tree.nodes[node, 2], table.temperature, 0.0)
    else:
        chances[:] = 0
        chances[table.plan[node]] = 1


@_compiled
def _payoffs(
    tree: Any, table: Any, views: Any, outcomes: Any, node: int, depth: int
) -> tuple[float, float, float]:
    """What the three players expect on this deal, from this node on."""
    if tree.nodes[node, 0] == LEAF:
        paid = tree.payoffs[tree.nodes[node, 1] + outcomes[tree.nodes[node, 2]]]
        return np.float64(paid[0]), np.float64(paid[1]), np.float64(paid[2])
    chances = table.chances[depth]
    _choose(tree, table, views, node, chances)
    first = second = third = 0.0
    for call in range(tree.nodes[node, 2]):
        if chances[call] > 0:
            child = np.int64(tree.edges[tree.nodes[node, 1] + call, 0])
            a, b, c = _payoffs(tree, table, views, outcomes, child, depth + 1)  # type: ignore[arg-type]
            first += chances[call] * a
            second += chances[call] * b
            third += chances[call] * c
    return first, second, third


@_compiled
def _ending(tree: Any, table: Any, views: Any, outcomes: Any, node: int, luck: float) -> int:
    """The row of payoffs at the end of one line, drawn from this node on."""
    chances = table.chances[2]
    while tree.nodes[node, 0] != LEAF:
        _choose(tree, table, views, node, chances)
        call, luck = _drawn(chances, tree.nodes[node, 2], luck)
        node = tree.edges[tree.nodes[node, 1] + call, 0]
    return int(tree.nodes[node, 1] + outcomes[tree.nodes[node, 2]])


@_compiled
def _correct(
    tree: Any, table: Any, views: Any, outcomes: Any, node: int, breadth: float, luck: float
) -> None:
    """Try the calls, and find the slopes of the squared error in their estimated regrets.

    Those that look best, within about ``breadth``, count most. Their weights are left in the first
    row of the table's chances, and the slopes in the second.
    """
    player, first, count = tree.nodes[node, 0], tree.nodes[node, 1], tree.nodes[node, 2]
    counted, errors, mean = table.chances[0], table.chances[1], 0.0
    _estimate(tree, table, views, node, errors)
    for call in range(count):
        counted[call] = errors[call]
    _soften(counted, count, breadth, _LEAST_WEIGHT * (int(luck * 2**30) % _ONE_IN == 0))
    for call in range(count):
        if 0 < counted[call] < 1:
            child = tree.edges[first + call, 0]
            errors[call] -= tree.payoffs[_ending(tree, table, views, outcomes, child, luck), player]
            mean += counted[call] * errors[call]
    for call in range(count):
        errors[call] = counted[call] * (errors[call] - mean) if 0 < counted[call] < 1 else 0


@_compiled
def _send_back(tree: Any, table: Any, views: Any, node: int, gradient: Any) -> None:
    """The chain rule, from the slopes that :func:`_correct` left."""
    nodes, hidden = tree.nodes, table.hidden
    weights = table.weights[table.seats[nodes[node, 0]]]
    for call in range(nodes[node, 2]):
        slope, edge = table.chances[1, call], nodes[node, 1] + call
        if slope == 0:
            continue
        view, own = tree.edges[edge, 1], tree.edges[edge, 2]
        _think(nodes, node, views, view, weights, hidden)
        _add(gradient, own, hidden, 0, slope)
        for block in range(hidden.shape[1]):
            for unit in range(BLOCK):
                active = np.float32(hidden[0, block, unit] > 0)
                hidden[0, block, unit] = active * weights[own, block, unit]
        for place in range(SEEN):
            _add(gradient, views[view, place], hidden, 0, slope)
        for place in range(HEARD):
            _add(gradient, nodes[node, 3 + place], hidden, 0, slope)


@_inlined
def _drawn(chances: Any, count: int, luck: float) -> tuple[int, float]:
    """A call, and what is left of a uniform number for the next draw."""
    last = 0
    for call in range(count):
        if luck < chances[call]:
            return call, luck / chances[call]
        luck -= chances[call]
        last = call if chances[call] > 0 else last
    return last, 0.5


@entry_point
def add_gradient(
    tree: Any, table: Any, deals: Any, player: int, luck: Any, breadth: float, gradient: Any
) -> None:
    """Follow one line through each deal, on which ``player`` explores and the others do not."""
    for deal in range(len(luck)):
        views, outcomes, left, node = deals.views[deal], deals.outcomes[deal], luck[deal], 0
        while tree.nodes[node, 0] != LEAF:
            if tree.nodes[node, 0] == player:
                _correct(tree, table, views, outcomes, node, breadth, left * 1024 % 1)
                _send_back(tree, table, views, node, gradient)
            else:
                _choose(tree, table, views, node, table.chances[0])
            call, left = _drawn(table.chances[0], tree.nodes[node, 2], left)
            node = tree.edges[tree.nodes[node, 1] + call, 0]


@entry_point
def fill_payoffs(tree: Any, table: Any, deals: Any, node: int, found: Any) -> None:
    for deal in range(len(found)):
        paid = _payoffs(tree, table, deals.views[deal], deals.outcomes[deal], node, np.int64(0))  # type: ignore[arg-type]
        found[deal, 0], found[deal, 1], found[deal, 2] = paid


@entry_point
def fill_chances(tree: Any, table: Any, views: Any, node: int, found: Any) -> None:
    for deal in range(len(found)):
        _choose(tree, table, views[deal], node, found[deal])

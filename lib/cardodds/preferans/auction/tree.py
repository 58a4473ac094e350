"""The study's game as the learner takes it: every line of calls, and what each one pays."""

from dataclasses import dataclass, field
from functools import cache
from itertools import product

import numpy as np

from cardodds.preferans.auction import views
from cardodds.preferans.auction.bids import MISERE, Bid, read_bid
from cardodds.preferans.auction.considered import options
from cardodds.preferans.auction.learner.extensive_form import LEAF, Rows, Tree, tree_of
from cardodds.preferans.auction.learner.network import Knowledge
from cardodds.preferans.auction.rules import NINE, PASS, Calls
from cardodds.preferans.auction.settlement import settle
from cardodds.preferans.play import STRAINS

ALL_PASS = 3 * len(STRAINS)
"""A deal's outcomes are by declarer and strain, and then this one."""
COUNTS = 11
"""An outcome is a number in this base: declarer's tricks and the next player's, or all three's."""
_SECRET = "the whole auction"
_bid = cache(read_bid)


@dataclass
class Lines:
    """The tree without its payoffs, which alone depend on the scoring."""

    states: list[Calls] = field(default_factory=list)
    nodes: list[list[int]] = field(default_factory=list)
    edges: list[list[int]] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    """The call of each edge."""
    endings: dict[object, tuple[int, Calls]] = field(default_factory=dict)
    """For each way in which the calls can end, where its payoffs start, and one such line."""
    paid: int = 0
    rows: Rows = field(default_factory=lambda: Rows(views.ROWS))

    def children(self, node: int) -> dict[str, int]:
        player, first, count = self.nodes[node][:3]
        edges = () if player == LEAF else range(first, first + count)
        return {self.words[edge]: self.edges[edge][0] for edge in edges}


@cache
def lines() -> Lines:
    found = Lines()
    _grow(found, Calls(), {})
    return found


@cache
def tree(scoring: str) -> Tree:
    payoffs = [row for _, calls in lines().endings.values() for row in _payoffs(calls, scoring)]
    return tree_of(lines().nodes, lines().edges, payoffs)


@cache
def knowledge() -> Knowledge:
    """What the strategy can tell apart. The challenger's knowledge is this, completed."""
    rows = lines().rows
    heard = [row for fact, row in rows.numbers.items() if fact[0] != _SECRET]
    return Knowledge(len(rows), np.array([*views.KNOWN_ROWS, *heard]), views.FEATURES, views.BLOCKS)


def _grow(found: Lines, calls: Calls, leaves: dict[object, int]) -> int:
    if calls.turn is None:
        return _leaf(found, calls, leaves)
    node, first, words = len(found.nodes), len(found.edges), options(calls)
    found.states.append(calls)
    found.nodes.append(
        [calls.turn - 1, first, len(words), *(found.rows(*f) for f in _heard(calls))]
    )
    found.words += words
    found.edges += [[0, _view(calls, w), found.rows(*_kind_of_call(calls, w))] for w in words]
    for edge, word in enumerate(words, first):
        found.edges[edge][0] = _grow(found, calls.following(word), leaves)
    return node


def _leaf(found: Lines, calls: Calls, leaves: dict[object, int]) -> int:
    key = calls.contract, calls.declarer, calls.whisting
    if key not in leaves:
        ending = calls.contract and calls.contract.level, calls.declarer, calls.whisting
        if ending not in found.endings:
            found.endings[ending] = found.paid, calls
            found.paid += COUNTS ** (2 if calls.contract else 3)
        outcome = ALL_PASS
        if calls.contract and calls.declarer:
            outcome = len(STRAINS) * (calls.declarer - 1) + STRAINS.index(calls.contract.strain)
        leaves[key] = len(found.nodes)
        found.states.append(calls)
        found.nodes.append([LEAF, found.endings[ending][0], outcome])
    return leaves[key]


def _view(calls: Calls, word: str) -> int:
    assert calls.turn
    if calls.contract:
        view = views.FOR_WHIST + STRAINS.index(calls.contract.strain)
    elif calls.declarer:
        view = views.FOR_NAMING + STRAINS.index(_bid(word).strain)
    else:
        view = views.FOR_MISERE if word == str(MISERE) else views.FOR_BID
    return views.VIEWS_EACH * (calls.turn - 1) + view


def _heard(calls: Calls) -> list[tuple[object, ...]]:
    """Five facts about the calls so far. Only the challenger can tell the last apart."""
    stage, turn = calls.stage, calls.turn
    auction = calls.said[: len(calls.said) - len(calls.whisting) - bool(calls.contract)]
    bidders = tuple(seat for seat, word in auction[:3] if word != PASS)
    if calls.contract:
        level, words = calls.contract.level, tuple(word for _, word in calls.whisting)
        facts: list[tuple[object, ...]] = [
            (words, level),
            (calls.declarer, turn, level > 6),
            (words, *(seat in bidders for seat in calls.defenders)),
            (level, len(bidders) > 1, _freedom(calls, calls.contract)),
        ]
    else:
        facts = [(turn, calls.bidding), (calls.bid,), (turn, bidders), (turn, calls.holder)]
    return [*((stage, n, *fact) for n, fact in enumerate(facts)), (_SECRET, stage, turn, auction)]


def _freedom(calls: Calls, contract: Bid) -> str:
    """What a contract tells beside the last bid: declarer may have been driven to it."""
    assert calls.bid
    if contract == calls.bid:
        return "the bid"
    passed = STRAINS.index(contract.strain) < STRAINS.index(calls.bid.strain)
    if contract.level > calls.bid.level + passed:
        return "freely raised"
    return "a suit that was passed" if passed else "a higher suit"


def _kind_of_call(calls: Calls, word: str) -> tuple[object, ...]:
    if calls.contract:
        return "call", calls.contract.level, tuple(w for _, w in calls.whisting), word
    if calls.declarer:
        contract = _bid(word)
        return "call", contract.level, contract.strain == "notrump", _freedom(calls, contract)
    if word in (PASS, str(MISERE), str(NINE)):
        return "call", word
    return ("call", word, calls.bid) if calls.bid else ("call", "opening", calls.turn)


def _payoffs(calls: Calls, scoring: str) -> list[list[float]]:
    """A row for every outcome. Those that cannot happen pay nothing."""
    counts = list(product(range(COUNTS), repeat=2 if calls.declarer else 3))
    fewest = 0 if calls.declarer else 10 if scoring == "rostov" else 8
    rows = []
    for taken in counts:
        tricks = [*taken, 10 - sum(taken)][:3]
        shift = -((calls.declarer or 1) - 1)
        if fewest <= sum(taken) <= 10:
            whists = settle(calls, tricks[shift:] + tricks[:shift], scoring=scoring)
            rows.append([float(each) for each in whists[:3]])
        else:
            rows.append([0.0] * 3)
    return rows

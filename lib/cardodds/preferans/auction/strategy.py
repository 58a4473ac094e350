"""The strategies that the study found, put to any hands and any calls."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from cardodds.errors import InputError
from cardodds.preferans.auction.bids import MISERE
from cardodds.preferans.auction.considered import check_considered
from cardodds.preferans.auction.discards import Masks
from cardodds.preferans.auction.endings import Sample
from cardodds.preferans.auction.learner.extensive_form import BLOCK
from cardodds.preferans.auction.learner.network import Network
from cardodds.preferans.auction.learner.seating import Players
from cardodds.preferans.auction.rules import Calls
from cardodds.preferans.auction.solved_deals import solved
from cardodds.preferans.auction.tree import knowledge, lines, tree
from cardodds.preferans.auction.views import views_of
from cardodds.preferans.auction.visits import Floats
from cardodds.preferans.masks import PACK
from cardodds.preferans.scoring import scoring_name
from cardodds.simulation.results import read_header, stored_path

TEMPERATURE = 0.3
"""In whists: calls that look this close in worth are mixed."""
UNITS = BLOCK


@dataclass(frozen=True, eq=False)
class Strategy:
    """All three seats' bidding, naming of the contract and whisting, in one scoring for four.

    Hands are masks, and a deal is a row of three in the order of the seats.
    """

    scoring: str
    players: Players

    @classmethod
    def of(cls, scoring: str, network: Network) -> "Strategy":
        return cls(scoring, Players.alike(tree(scoring), network.weights(), TEMPERATURE))

    def chances(
        self, hands: ArrayLike, calls: Calls, talons: ArrayLike | None = None
    ) -> dict[str, Floats]:
        """The chance of each call by the player whose turn it is, if he holds each of ``hands``.

        Only declarer, when he names the contract, needs the ``talons``.
        """
        node = node_of(calls)
        if calls.stage == "over":
            raise InputError(f"nothing is left to say after {calls}")
        if calls.stage == "contract" and talons is None:
            raise InputError("declarer names the contract after he has seen the talon")
        seen = views_of(_masks(hands), _masks(talons) if calls.stage == "contract" else None)
        found = self.players.chances(np.hstack([seen] * 3), node).astype(float)
        return dict(zip(lines().children(node), found.T, strict=True))

    def likelihood(self, deals: ArrayLike, calls: Calls, *, ignoring: int | None = None) -> Floats:
        """The chance on each deal that these calls are made, but for those of one seat."""
        node_of(calls)
        hands, so_far = _masks(deals).reshape(-1, 3), Calls()
        found = np.ones(len(hands))
        for seat, word in calls.said:
            if seat != ignoring:
                live = hands[found > 0]
                chances = self.chances(live[:, seat - 1], so_far, PACK ^ live.sum(axis=1))
                found[found > 0] *= chances[word]
            so_far = so_far.following(word)
        return found

    def whists(self, deals: ArrayLike, alternatives: Sequence[Calls]) -> Floats:
        """By alternative, deal and seat: the whists expected if the strategy goes on from there.

        They are NaN where the study does not let declarer's cards play the contract that stands.
        """
        nodes, hands = [node_of(calls) for calls in alternatives], _masks(deals).reshape(-1, 3)
        sample = Sample.of(hands, solved(hands))
        dealt = sample.deals(self.scoring)
        found = np.array([self.players.payoffs(dealt, node) for node in nodes])
        for whists, calls in zip(found, alternatives, strict=True):
            contract = calls.contract or (calls.bid if calls.bid == MISERE else None)
            if contract and calls.holder:
                whists[~sample.may_play(calls.holder, contract.strain)] = np.nan
        return found


def stored_strategy(scoring: str = "sochi") -> Strategy:
    return _stored(scoring_name(scoring))


@cache
def _stored(scoring: str) -> Strategy:
    return Strategy.of(
        scoring, from_text(read_header(stored_path("auction"))["summary"]["networks"][scoring])
    )


def node_of(calls: Calls) -> int:
    check_considered(calls)
    node = 0
    for _, word in calls.said:
        node = lines().children(node)[word]
    return node


def to_text(network: Network) -> str:
    """A network's numbers as they are stored: little-endian half floats, in Base64."""
    return b64encode(network.numbers.astype("<f2").tobytes()).decode()


def from_text(text: str) -> Network:
    numbers = np.frombuffer(b64decode(text), "<f2").astype(np.float32)
    if len(numbers) != knowledge().size * UNITS:
        raise InputError("the stored strategy was made for another version of the game")
    return Network(knowledge(), numbers.reshape(-1, UNITS))


def _masks(hands: ArrayLike | None) -> Masks:
    return np.atleast_1d(np.asarray(hands, np.int64))

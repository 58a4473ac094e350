"""How declarer picks his discard, trumps and contract from his own twelve cards.

Nothing here is given the real layout. Candidates race on layouts that are sampled afresh.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from cardodds.preferans.masks import HOLDINGS, SHIFTS, SUITS, cards_of
from cardodds.preferans.scoring import score
from cardodds.preferans.solver.driver import NOTRUMP_STRAIN, solve_rows
from cardodds.preferans.study.dealing import Masks, layouts
from cardodds.preferans.study.plan import SCORINGS
from cardodds.preferans.suit import strength
from cardodds.simulation.streams import Stream

Rounds = Sequence[tuple[int, int]]

CONTRACTS = range(6, 11)
ROUNDS = ((8, 6), (4, 10), (2, 16), (1, 28))
"""In each round of the race, the candidates that are left and the new layouts for each."""
MOST_IN_A_SUIT = 4

# Whole numbers, so that no choice turns on rounding: quarter whists, and 256ths of a trick.
INCOME = {
    scoring: np.array(
        [[int(4 * score(c, tricks, scoring=scoring)) for tricks in range(11)] for c in CONTRACTS]
    )
    for scoring in SCORINGS
}
_STRENGTH = [int(256 * strength(holding)) for holding in HOLDINGS]
_A_TRUMP, _A_VOID = 192, 32


@dataclass(frozen=True)
class Candidate:
    """The ten cards to keep, and the strain to play them in."""

    kept: int
    strain: int

    def tricks(self, against: Masks, leader: int) -> NDArray[np.int64]:
        return _tricks([self], against, leader).ravel()


@dataclass(frozen=True)
class Choice:
    """The winning candidate, and the contract to name under each of SCORINGS."""

    candidate: Candidate
    contracts: tuple[int, ...]


def choose(twelve: int, leader: int, stream: Stream) -> Choice:
    return race(shortlist(twelve), twelve, leader, stream, ROUNDS)


def shortlist(twelve: int) -> list[Candidate]:
    """The candidates worth solving, the likeliest first.

    Only the lowest cards of a suit are discarded, and never a trump. A candidate is rated by the S
    of the cards kept, plus three quarters of a trick for each trump and an eighth for each void.
    The list is the best seven with trumps, of which at most four share a suit, and the best
    without, for which a void costs three quarters of a trick.
    """
    kept = set()
    for first, second in combinations_with_replacement(SUITS, 2):
        hand = _less_lowest(_less_lowest(twelve, first), second)
        if hand.bit_count() == 10:
            kept.add(hand)
    suited = [
        candidate
        for strain, suit in enumerate(SUITS)
        for candidate in _rated(
            [Candidate(hand, strain) for hand in kept if hand & suit == twelve & suit]
        )[:MOST_IN_A_SUIT]
    ]
    plain = _rated([Candidate(hand, NOTRUMP_STRAIN) for hand in kept])
    return [*_rated(suited)[: ROUNDS[0][0] - 1], plain[0]]


def every_candidate(twelve: int) -> list[Candidate]:
    """All 66 discards in all five strains, less those that only swap touching cards."""
    cards = cards_of(twelve)
    touching_below = {card: card >> 1 & twelve & 0x7F7F7F7F for card in cards}
    discards = [
        low | high
        for low, high in combinations(cards, 2)
        if not touching_below[low] and touching_below[high] in (0, low)
    ]
    strains = range(NOTRUMP_STRAIN + 1)
    return _rated([Candidate(twelve ^ pair, strain) for pair in discards for strain in strains])


def race(
    candidates: Sequence[Candidate], twelve: int, leader: int, stream: Stream, rounds: Rounds
) -> Choice:
    """Try all the candidates on the same layouts, keep the better ones, and repeat.

    Merit is the Rostov income at a bid of six plus that at the candidate's best contract, so that
    one choice serves a declarer who always bids six and one who may bid more. Ties go to the
    earlier candidate, and to the lower contract.
    """
    tallies = np.zeros((len(candidates), 11), np.int64)
    alive = list(range(len(candidates)))
    for places, count in rounds:
        alive = alive[:places]
        tricks = _tricks([candidates[i] for i in alive], layouts(twelve, count, stream), leader)
        for i, taken in zip(alive, tricks, strict=True):
            tallies[i] += np.bincount(taken, minlength=11)
        incomes = tallies @ INCOME["rostov"].T
        merit = incomes[:, 0] + incomes.max(axis=1)
        alive = [i for _, i in sorted((-merit[i], i) for i in alive)]
    best = alive[0]
    contracts = (CONTRACTS[int((INCOME[name] @ tallies[best]).argmax())] for name in SCORINGS)
    return Choice(candidates[best], tuple(contracts))


def _tricks(candidates: Sequence[Candidate], against: Masks, leader: int) -> NDArray[np.int64]:
    rows = np.empty((len(candidates), len(against), 5), np.int64)
    rows[:, :, 0] = [[candidate.kept] for candidate in candidates]
    rows[:, :, 1:3] = against
    rows[:, :, 3] = [[candidate.strain] for candidate in candidates]
    rows[:, :, 4] = leader
    return solve_rows(rows, guess=6).reshape(len(candidates), -1)


def _less_lowest(hand: int, suit: int) -> int:
    held = hand & suit
    return hand ^ (held & -held)


def _rated(candidates: list[Candidate]) -> list[Candidate]:
    def rating(candidate: Candidate) -> int:
        held = [candidate.kept >> shift & 0xFF for shift in SHIFTS]
        total = sum(_STRENGTH[holding] for holding in held)
        if candidate.strain == NOTRUMP_STRAIN:
            return total - _A_TRUMP * held.count(0)
        return total + _A_TRUMP * held[candidate.strain].bit_count() + _A_VOID * held.count(0)

    return sorted(candidates, key=lambda c: (-rating(c), c.strain, -c.kept))

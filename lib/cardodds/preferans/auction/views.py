"""What a player sees of his own cards, as the features that ``traversal.py`` takes.

A player has thirteen *views* of a deal: two for bidding, one for misère, and for each of five
strains one for naming it and one for whisting against it. A view has eight features:

    three facts     counts of the whole hand, such as its sure tricks, or what the sorting has lost;
    four holdings   sorted to suit the decision, with any trumps first and then the best. So hands
                    that differ by an exchange of suits look alike, as nearly as the ladder allows.
    a fine fact     which only the challenger is given.

High auctions are too rare to be learnt one by one. The view for those has no holdings, but only
counts that mean the same at every level, such as how far the bid is beyond the hand's sure tricks.

The *challenger* is the network that ``learner.best_response`` trains to exploit the strategy. It
knows the very cards, where the strategy knows a holding only by its ATTRIBUTES.
Features are numbered in three runs: a group of 256 holdings for each kind of view and each place in
the order, then the counts and coarse facts of each kind, then the fine ones.
"""

from collections.abc import Container
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from cardodds.preferans.arrays import (
    DANGER,
    GUARDED,
    HAS_ACE,
    LENGTH,
    MOST_DANGER,
    RUNNING_TRICKS,
    STRENGTH,
    SURE_TRICKS,
    TENTHS,
    TRICK_PARTS,
    Counts,
    Masks,
    danger_of_nine,
    kept,
    may_name,
    own_suit,
    suits_of,
    trick_counts,
)
from cardodds.preferans.auction.traversal import BARRED, VIEW_FEATURES
from cardodds.preferans.counts import is_exposed, misere_danger, sure_tricks
from cardodds.preferans.hand import expected_part
from cardodds.preferans.masks import HOLDINGS, SUITS
from cardodds.preferans.suit import strength
from cardodds.preferans.terms import LADDER_STRAINS, LEVELS, Strain

Views = NDArray[np.int16]


class Kind(IntEnum):
    """Views of one kind share their embeddings."""

    BIDDING = 0
    BIDDING_MISERE = 1
    NAMING_TRUMPS = 2
    NAMING_NOTRUMP = 3
    AGAINST_TRUMPS = 4
    AGAINST_NOTRUMP = 5


# The places of a player's views. The strain's number is added to the last two.
FOR_BID = 0
FOR_MISERE = 1
FOR_HIGH_BID = 2
FOR_NAMING = 3
FOR_WHISTING = FOR_NAMING + len(LADDER_STRAINS)
VIEWS_EACH = FOR_WHISTING + len(LADDER_STRAINS)

_SUIT_NUMBERS = np.arange(len(SUITS))
_VALUES_OF_A_FACT = 16
HOLDING_GROUPS = len(Kind) * len(SUITS)
_FIRST_COARSE = HOLDING_GROUPS * len(HOLDINGS)
_FACTS_TOLD = 3
_FIRST_HIGH = _FIRST_COARSE + _FACTS_TOLD * len(Kind) * _VALUES_OF_A_FACT
_FIRST_FINE = _FIRST_HIGH + VIEW_FEATURES * _VALUES_OF_A_FACT
MARGINS = range(_FIRST_HIGH, _FIRST_HIGH + _VALUES_OF_A_FACT)
"""The features that say by how many rungs a high bid is within the hand's sure tricks."""
_NO_MARGIN = MARGINS[-3]
COARSE_FACTS = range(_FIRST_COARSE, _FIRST_FINE)
PRIVATE_FEATURES = _FIRST_FINE + len(Kind) * _VALUES_OF_A_FACT
"""How many features the views use. The tree's own are numbered from here."""


def _attributes(holding: str) -> list[float]:
    """Numbers, each of about the size of 1."""
    longest_told_apart = 6
    length = min(len(holding), longest_told_apart)
    guarded_king = "K" in holding and len(holding) > 1
    guarded_queen = "Q" in holding and len(holding) > 2
    return [
        *(length == each for each in range(longest_told_apart + 1)),
        *(rank in holding for rank in "AKQJT987"),
        float(strength(holding)),
        float(expected_part(holding)) - 1,
        sure_tricks(holding),
        misere_danger(holding) / 10,
        is_exposed(holding),
        guarded_king,
        guarded_queen,
    ]


def _ranking(merit: Counts) -> Counts:
    """Each holding's place from the worst up. At equal merit, the higher cards rank above."""
    return np.argsort(np.argsort(merit, kind="stable"))


ATTRIBUTES = np.array([_attributes(holding) for holding in HOLDINGS], np.float32)
# As trumps, a holding is worth its strength and three quarters of a trick for each card.
_AS_TRUMPS = _ranking(STRENGTH + 3 * TRICK_PARTS // 4 * LENGTH)
_BY_DANGER = _ranking(DANGER)


def views_of(
    hands: Masks, talons: Masks | None = None, wanted: Container[int] = range(VIEWS_EACH)
) -> Views:
    """By hand, one player's views. Any not ``wanted`` is barred, as is naming without a talon."""
    suits = suits_of(hands)
    views = np.full((len(hands), VIEWS_EACH, VIEW_FEATURES), BARRED, np.int16)
    if FOR_BID in wanted:
        views[:, FOR_BID] = _for_bidding(suits)
    if FOR_HIGH_BID in wanted:
        views[:, FOR_HIGH_BID] = _for_high_bidding(suits)
    if FOR_MISERE in wanted:
        danger = danger_of_nine(hands)
        low = danger <= MOST_DANGER
        views[low, FOR_MISERE] = _for_misere(suits[low], danger[low])
    for strain in LADDER_STRAINS:
        if FOR_WHISTING + strain in wanted:
            views[:, FOR_WHISTING + strain] = _for_whisting(suits, strain)
        if talons is not None and FOR_NAMING + strain in wanted:
            twelves = hands | talons
            allowed = may_name(twelves, strain)
            views[allowed, FOR_NAMING + strain] = _for_naming(twelves[allowed], strain)
    return views


def _for_bidding(suits: Masks) -> Counts:
    """How far a hand can bid depends on which suits are its best, since the suits rank."""
    order = _order(suits, _AS_TRUMPS)
    half_tricks = TENTHS[suits].sum(axis=1) // 5 - 6
    counts = SURE_TRICKS[suits].sum(axis=1), half_tricks
    return _view(Kind.BIDDING, suits, order, (*counts, _first_two(order)), fine=order[:, 2])


def _for_high_bidding(suits: Masks) -> Counts:
    """The first feature is the rung of the sure tricks, from which a node takes that of its bid."""
    suit, sure = own_suit(suits, TENTHS), SURE_TRICKS[suits].sum(axis=1)
    rung = len(LADDER_STRAINS) * (sure - LEVELS[0]) + suit
    lengths = np.sort(LENGTH[suits])
    counts = [
        (TENTHS[suits].sum(axis=1) - 10 * sure) // 3,
        (STRENGTH[suits].sum(axis=1) - TRICK_PARTS * sure) * 3 // TRICK_PARTS,
        HAS_ACE[suits].sum(axis=1),
        np.minimum(lengths[:, -1], 6),
        lengths[:, -2],
        lengths[:, 0],
        (GUARDED[suits] > 0).sum(axis=1),
    ]
    facts = (_fact(_FIRST_HIGH, place, each) for place, each in enumerate(counts, 1))
    return np.column_stack([_NO_MARGIN + rung, *facts])


def _fact(first: int, place: int, value: Counts | int) -> Counts:
    return np.asarray(first + _VALUES_OF_A_FACT * place + np.clip(value, 0, _VALUES_OF_A_FACT - 1))


def _for_misere(suits: Masks, danger: Counts) -> Counts:
    counts = danger, DANGER[suits].sum(axis=1) // 2
    return _view(Kind.BIDDING_MISERE, suits, _order(suits, _BY_DANGER), (*counts, 0))


def _for_naming(twelves: Masks, strain: Strain) -> Counts:
    """The ten cards that declarer would keep, and which of their suits he discarded from."""
    suits = suits_of(kept(twelves, strain))
    order = _order(suits, _AS_TRUMPS, trumps=strain)
    shortened = np.take_along_axis(suits != suits_of(twelves), order, axis=1)
    a_bit_for_each = shortened @ (1 << _SUIT_NUMBERS)
    half_tricks = 2 * trick_counts(strain)[suits].sum(axis=1) // TRICK_PARTS - 5
    if strain == Strain.NOTRUMP:
        kind, certain = Kind.NAMING_NOTRUMP, RUNNING_TRICKS
    else:
        kind, certain = Kind.NAMING_TRUMPS, SURE_TRICKS
    counts = certain[suits].sum(axis=1), half_tricks
    return _view(kind, suits, order, (*counts, a_bit_for_each), fine=strain)


def _for_whisting(suits: Masks, strain: Strain) -> Counts:
    order = _order(suits, _AS_TRUMPS, trumps=strain)
    aces = HAS_ACE[suits].sum(axis=1)
    if strain == Strain.NOTRUMP:
        stopped = (GUARDED[suits] > 0).sum(axis=1)
        kind, told = Kind.AGAINST_NOTRUMP, (aces, SURE_TRICKS[suits].sum(axis=1), stopped)
    else:
        trumps = suits[:, strain]
        kind, told = Kind.AGAINST_TRUMPS, (SURE_TRICKS[trumps], aces, GUARDED[trumps])
    return _view(kind, suits, order, told, fine=_first_two(order))


def first_fact(kind: Kind, value: int) -> int:
    """The feature with which a view begins. A defender's is his sure trumps, or else his aces."""
    return int(_fact(_FIRST_COARSE, _FACTS_TOLD * kind, value))


def _order(suits: Masks, ranking: Counts, *, trumps: Strain = Strain.NOTRUMP) -> Counts:
    """The suits' numbers: any trumps, then by falling rank, with the senior of two equals first."""
    rank = np.where(trumps == _SUIT_NUMBERS, len(HOLDINGS), ranking[suits])
    return np.argsort(-(len(SUITS) * rank + _SUIT_NUMBERS))


def _first_two(order: Counts) -> Counts:
    """Which suits come first and second, as the two digits of one number."""
    return np.asarray(len(SUITS) * order[:, 0] + order[:, 1])


def _view(
    kind: Kind, suits: Masks, order: Counts, told: tuple[Counts | int, ...], fine: Counts | int = 0
) -> Counts:
    groups = len(SUITS) * kind + _SUIT_NUMBERS
    holdings = len(HOLDINGS) * groups + np.take_along_axis(suits, order, axis=1)
    facts = [_fact(_FIRST_COARSE, *each) for each in enumerate(told, _FACTS_TOLD * kind)]
    fine_feature = _FIRST_FINE + _VALUES_OF_A_FACT * kind + fine
    return np.column_stack(np.broadcast_arrays(*facts, *holdings.T, fine_feature))

"""What a player sees of his own cards, as rows of the learner's weights.

A view is four holdings in an order that suits the decision, and two further facts. The strategy
knows a holding only by its FEATURES and is blind to the last fact. The challenger knows them all.
"""

import numpy as np
from numpy.typing import NDArray

from cardodds.preferans.auction.discards import (
    DANGER,
    LENGTH,
    MAY_BE_TRUMPS,
    MOST_DANGER,
    NOTRUMP,
    Masks,
    danger_of_nine,
    kept,
    suits_of,
)
from cardodds.preferans.auction.holdings import is_exposed, sure_tricks
from cardodds.preferans.auction.learner.extensive_form import HIDDEN
from cardodds.preferans.hand import expected_part
from cardodds.preferans.masks import HOLDINGS
from cardodds.preferans.suit import strength

Views = NDArray[np.int16]

# A player's views: for a bid, for misère, for naming each strain, and for whisting against each.
FOR_BID, FOR_MISERE, FOR_NAMING, FOR_WHIST, VIEWS_EACH = 0, 1, 2, 7, 12
_BID, _MISERE, _TRUMPS, _NO_TRUMPS, _AGAINST_TRUMPS, _AGAINST_NO_TRUMPS = range(6)
BLOCKS = 6 * 4
_FACTS = 16
_KNOWN = BLOCKS * 256
_SECRET = _KNOWN + 6 * _FACTS
ROWS = _SECRET + 6 * _FACTS
KNOWN_ROWS = range(_KNOWN, _SECRET)


def _features(held: str) -> list[float]:
    return [
        *(min(len(held), 6) == length for length in range(7)),
        *(rank in held for rank in "AKQJ87"),
        float(strength(held)),
        float(expected_part(held)) - 1,
        sure_tricks(held),
        DANGER[HOLDINGS.index(held)] / 10,
        is_exposed(held),
        # Guarded honours, which a defender counts.
        "K" in held and len(held) > 1,
        "Q" in held and len(held) > 2,
    ]


FEATURES = np.array([_features(held) for held in HOLDINGS], np.float32)
_AS_TRUMPS = np.array([int(256 * strength(held)) + 192 * len(held) for held in HOLDINGS])


def views_of(hands: Masks, talons: Masks | None = None) -> Views:
    """One player's views of each hand. Only those for naming the contract need the talon."""
    suits = suits_of(hands)
    views = np.full((len(hands), VIEWS_EACH, 6), HIDDEN, np.int16)
    order = _order(suits, _AS_TRUMPS)
    views[:, FOR_BID] = _view(_BID, suits, order, 4 * order[:, 0] + order[:, 1], order[:, 2])
    views[:, FOR_MISERE] = _view(_MISERE, suits, _order(suits, DANGER), 0, 0)
    views[danger_of_nine(hands) > MOST_DANGER, FOR_MISERE] = HIDDEN
    for strain in range(NOTRUMP + 1):
        kind = _AGAINST_NO_TRUMPS if strain == NOTRUMP else _AGAINST_TRUMPS
        order = _order(suits, _AS_TRUMPS, strain)
        views[:, FOR_WHIST + strain] = _view(kind, suits, order, 0, 4 * order[:, 0] + order[:, 1])
        if talons is not None:
            may = may_name(hands | talons, strain)
            views[may, FOR_NAMING + strain] = _naming((hands | talons)[may], strain)
    return views


def may_name(twelves: Masks, strain: int) -> NDArray[np.bool_]:
    return np.asarray(MAY_BE_TRUMPS[twelves >> 8 * strain & 0xFF] | (strain == NOTRUMP))


def _naming(twelves: Masks, strain: int) -> Masks:
    suits = suits_of(kept(twelves, strain))
    order = _order(suits, _AS_TRUMPS, strain)
    thrown = np.take_along_axis(LENGTH[suits_of(twelves)] - LENGTH[suits], order, axis=1)
    thrown_from = (thrown > 0) @ np.array([1, 2, 4, 8])
    return _view(_NO_TRUMPS if strain == NOTRUMP else _TRUMPS, suits, order, thrown_from, strain)


def _order(suits: Masks, merit: Masks, trumps: int = NOTRUMP) -> Masks:
    """The suits by falling merit, with any trumps first and the senior of two equals before."""
    ranks = np.arange(4)
    return np.argsort(-(merit[suits] * 1024 + suits * 4 + ranks + (ranks == trumps) * 2**30))


def _view(kind: int, suits: Masks, order: Masks, known: Masks | int, secret: Masks | int) -> Masks:
    view = np.empty((len(suits), 6), np.int64)
    view[:, :4] = 256 * (4 * kind + np.arange(4)) + np.take_along_axis(suits, order, axis=1)
    view[:, 4], view[:, 5] = _KNOWN + _FACTS * kind + known, _SECRET + _FACTS * kind + secret
    return view

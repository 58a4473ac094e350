"""High-card points: 4 for an ace, 3 for a king, 2 for a queen and 1 for a jack.

The number of hands with p points is the coefficient of x^13 y^p in
((1 + xy^4)(1 + xy^3)(1 + xy^2)(1 + xy)(1 + x)^9)^4.
Source: Wikipedia, "Contract bridge probabilities", the table of high-card points.
"""

from cardodds.bridge.suit_sums import score_distribution
from cardodds.cards import BRIDGE, Hand, parse_hand
from cardodds.distribution import Distribution

POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}


def hcp(hand: str | Hand) -> int:
    """The high-card points of a hand, written in the order spades, hearts, diamonds, clubs.

    >>> hcp("AQ74.K85.J92.K63")
    13
    """
    return sum(map(_holding_points, parse_hand(hand, BRIDGE).holdings))


def hcp_distribution() -> Distribution[int]:
    """The chance that a hand is dealt each number of high-card points, from 0 to 37.

    >>> round(float(hcp_distribution()[10]), 6)
    0.094051
    """
    return score_distribution(_holding_points)


def _holding_points(holding: str) -> int:
    return sum(POINTS.get(rank, 0) for rank in holding)

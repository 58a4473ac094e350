"""The losing-trick count, under two rules for honours in short suits.

A suit of n cards has min(n, 3) losers, less one for each ace, king or queen that counts.
Source: Wikipedia, "Contract bridge probabilities", the table of losing tricks.
"""

from collections.abc import Callable

from cardodds.bridge.suit_sums import score_distribution
from cardodds.cards import BRIDGE, Hand, parse_hand
from cardodds.distribution import Distribution
from cardodds.errors import InputError

_TOP = "AKQ"


def losing_tricks(hand: str | Hand, *, rule: str = "usual") -> int:
    """The losing-trick count of a hand, written in the order spades, hearts, diamonds, clubs.

    Each suit starts with a loser for each of its first three cards. Under the ``"usual"`` rule
    one is taken off for the ace, for the king in a suit of at least two cards, and for the queen
    in a suit of at least three. The ``"simple"`` rule, which reproduces Wikipedia's table, takes
    one off for each of these honours however short the suit.

    >>> losing_tricks("AK8642.K.Q7.A953"), losing_tricks("AK8642.K.Q7.A953", rule="simple")
    (6, 4)
    """
    return sum(map(_rule(rule), parse_hand(hand, BRIDGE).holdings))


def loser_distribution(*, rule: str = "usual") -> Distribution[int]:
    """The chance of each losing-trick count, from 0 to 12. See :func:`losing_tricks` for ``rule``.

    >>> round(float(loser_distribution(rule="simple")[7]), 3)
    0.23
    """
    return score_distribution(_rule(rule))


def _usual(holding: str) -> int:
    return sum(honour not in holding for honour in _TOP[: len(holding)])


def _simple(holding: str) -> int:
    return min(len(holding), len(_TOP)) - sum(honour in holding for honour in _TOP)


_RULES = {"usual": _usual, "simple": _simple}


def _rule(name: object) -> Callable[[str], int]:
    rule = _RULES.get(str(name).strip().lower())
    if rule is None:
        raise InputError(f"unknown rule {name!r}: choose from {', '.join(_RULES)}")
    return rule

"""The play of one suit with open cards, when declarer leads to every trick.

With K(I, V) the tricks that declarer's order of play I takes against the defenders' orders V, the
maximin is the greatest over I of the least over V of K(I, V).
Source: Ilyichev and Zelenin, formula (1).

Only the order of the cards in play matters, so a position is the string of their owners from the
lowest card up: ``D`` for declarer, and ``1`` and ``2`` for the defenders.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

from cardodds.cards import PREFERANS, parse_holdings

_BITS = {rank: 1 << place for place, rank in enumerate(reversed(PREFERANS.ranks))}
_OTHER_SEAT = str.maketrans("12", "21")


def maximin(declarer: str, first: str, second: str) -> int:
    """Declarer's tricks in one suit with open cards, when he leads to every trick.

    ``first`` and ``second`` are the defenders' holdings. A defender who has a card must play
    one, and a card that nobody holds is out of play. This is the paper's formula (1).

    >>> maximin("AQT", "K7", "J98")
    2
    >>> maximin("AQT", "KJ7", "98")
    1
    """
    return tricks(*map(mask, parse_holdings([declarer, first, second], PREFERANS)))


def mask(holding: str) -> int:
    """The bit mask of a holding that has already been parsed."""
    return sum(_BITS[rank] for rank in holding)


@cache
def tricks(declarer: int, first: int, second: int) -> int:
    """The maximin of three masks."""
    hands = (("D", declarer), ("1", first), ("2", second))
    return play("".join(owner for bit in _BITS.values() for owner, held in hands if held & bit))


def positions(holding: str, discarded: str = "") -> Iterator[str]:
    """The position for each way to give the defenders what is neither held nor discarded.

    >>> list(positions("AKQJT9")), list(positions("AKQJT9", discarded="8"))
    (['11DDDDDD', '12DDDDDD', '21DDDDDD', '22DDDDDD'], ['1DDDDDD', '2DDDDDD'])
    """
    owners = ("D" if rank in holding else "12" for rank in _BITS if rank not in discarded)
    return map("".join, product(*owners))


@cache
def play(position: str) -> int:
    """Trick-by-trick minimax.

    Keeping a higher card never hurts, so only three replies to a lead matter: both defenders play
    their lowest, or either one wins as cheaply as he can while the other plays his lowest.
    """
    defenders = position.replace("D", "")
    if not defenders or defenders == position:
        return len(position) - len(defenders)
    if defenders[0] == "2":
        # Both defenders see the lead and play as one side, so their seats do not matter.
        return play(position.translate(_OTHER_SEAT))
    lows, most = max(position.find("1"), position.find("2")), 0
    for lead, owner in enumerate(position):
        # Of declarer's touching cards, the lowest stands for all.
        if owner == "D" and position[lead - 1 : lead] != "D":
            below, above = position[:lead], position[lead + 1 :]
            fewest = (lead > lows) + play((below + above).replace("1", "", 1).replace("2", "", 1))
            for winner, partner in ("12", "21"):
                if fewest > most and winner in above:
                    rest = below + above.replace(winner, "", 1)
                    fewest = min(fewest, play(rest.replace(partner, "", 1)))
            most = max(most, fewest)
    return most

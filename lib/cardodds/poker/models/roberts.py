"""Roberts' model: places are filled from the last up, and short stacks gain most from a bust.

With x the stacks, player i goes out next with weight x[i]**-2 times the sum of 1/x[j] over the
others, who share x[i] in proportion to 1/x[j]. These rules were read from a damaged copy of
Roberts' paper of 2011. They make the chance of first place the chip share, as he requires.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add
from typing import Any

from cardodds.poker.amounts import Number
from cardodds.poker.models.limits import check_digits, check_players, has_numpy

# The stacks depend on the order of the busts, so all n! orders are walked.
MAX_TABLE = 9
MAX_EXACT_TABLE = 5

# A smaller table is done in less time than numpy takes to load.
_LARGE_TABLE = 8


def places(stacks: Sequence[Number], depth: int) -> list[list[Number]]:
    """Each player's chance of each of the first ``depth`` places. Stacks must be positive."""
    players = len(stacks)
    check_players("roberts", stacks, most=MAX_TABLE, most_exact=MAX_EXACT_TABLE)
    check_digits("roberts", stacks, growth=6 ** (players - 1))
    if players < 3:
        shares = [stack / sum(stacks) for stack in stacks]
        return [shares[:depth], shares[::-1][:depth]][:players]
    if players >= _LARGE_TABLE and has_numpy():
        return [row[:depth] for row in _all_orders_at_once(list(map(float, stacks)))]
    zero = stacks[0] * 0
    chances = [[zero] * players for _ in stacks]
    _walk(list(stacks), chances, zero + 1)
    return [row[:depth] for row in chances]


def _walk(stacks: list[Number], rows: list[list[Number]], reached: Number) -> None:
    """Add to these players' ``rows`` all that can follow a position of chance ``reached``."""
    inverse = [1 / stack for stack in stacks]
    # Added afresh: taking a huge term from the total would wipe out the small ones.
    others = [sum(inverse[:out] + inverse[out + 1 :]) for out in range(len(stacks))]
    weights = [own * own * rest for own, rest in zip(inverse, others, strict=True)]
    total = sum(weights)
    for out, weight in enumerate(weights):
        chance = reached * (weight / total)
        rows[out][len(stacks) - 1] += chance
        gain = stacks[out] / others[out]
        if len(stacks) == 3:
            # Most of the positions have three players, so the last two are settled here.
            a, b = out - 1, out - 2
            x, y = stacks[a] + gain * inverse[a], stacks[b] + gain * inverse[b]
            wins, loses = chance * (x / (x + y)), chance * (y / (x + y))
            rows[a][0] += wins
            rows[a][1] += loses
            rows[b][0] += loses
            rows[b][1] += wins
        else:
            after = [stack + gain * own for stack, own in zip(stacks, inverse, strict=True)]
            del after[out]
            _walk(after, rows[:out] + rows[out + 1 :], chance)


def _all_orders_at_once(chips: list[float]) -> list[list[Any]]:
    """The same walk in numpy, a place at a time.

    ``who[seat, group]`` lists each group of players that can be left, and
    ``stacks[seat, group, order]`` their chips after each order in which the others went out.
    """
    import numpy as np

    players = len(chips)
    chances = np.zeros((players, players))
    who, reached = np.arange(players)[:, None], np.ones((1, 1))
    stacks = np.array(chips)[:, None, None]
    for left in range(players, 2, -1):
        later = []
        for out, stay, chance, after in _busts(stacks, reached):
            np.add.at(chances[:, left - 1], who[out], chance.sum(axis=-1))
            if left > 3:
                later.append((who[stay], after, chance))
            else:
                wins = (after * (chance / after.sum(axis=0))).sum(axis=-1)
                np.add.at(chances[:, 0], who[stay], wins)
                np.add.at(chances[:, 1], who[stay], wins[::-1])
        if later:
            who, stacks, reached = _by_group(*zip(*later, strict=True))
    return list(chances.tolist())


def _busts(stacks: Any, reached: Any) -> Iterator[tuple[int, list[int], Any, Any]]:
    """Each seat that can go out next, the seats that stay, the chance, and their new stacks."""
    seats = range(len(stacks))
    stays = [[seat for seat in seats if seat != out] for out in seats]
    inverse = 1 / stacks
    others = [reduce(add, (inverse[seat] for seat in stay)) for stay in stays]
    weights = [own * own * rest for own, rest in zip(inverse, others, strict=True)]
    total = reduce(add, weights)
    for out, stay in enumerate(stays):
        after = inverse[stay]
        after *= stacks[out] / others[out]
        after += stacks[stay]
        yield out, stay, reached * (weights[out] / total), after


def _by_group(whos: Sequence[Any], stacks: Sequence[Any], chances: Sequence[Any]) -> Any:
    """Join the positions in which the same players are left."""
    import numpy as np

    who = np.hstack(whos)
    names = (1 << who).sum(axis=0)
    order, groups = names.argsort(), len(set(names.tolist()))
    return (
        who[:, order[:: len(order) // groups]],
        np.hstack(stacks).take(order, axis=1).reshape(len(who), groups, -1),
        np.vstack(chances)[order].reshape(groups, -1),
    )

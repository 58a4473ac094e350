"""The law of a draw, counted by classes of cards so that no hand is ever listed.

If the pack has n_i cards with the key i, then C(n_1, k_1) C(n_2, k_2) ... hands hold k_i of each:
the multivariate hypergeometric law.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from math import comb
from typing import Any, TypeVar

from cardodds.distribution import Distribution, from_counts, in_order
from cardodds.errors import InputError, LimitError, whole_number

Card = TypeVar("Card")
Keys = tuple[Any, ...]

MAX_CLASSES = 500_000


def draw(pack: Sequence[Card], n: int, by: Callable[[Card], Hashable]) -> Distribution[Keys]:
    """The law of the sorted keys of ``n`` cards from ``pack``."""
    n = whole_number("the number of cards drawn", n, most=len(pack))
    sizes = _sizes(pack, by)
    if (classes := _classes(sizes.values(), n)) > MAX_CLASSES:
        raise LimitError(
            f"a draw stops at {MAX_CLASSES:,} classes of hands, and this has {classes:,}: "
            "let `by` give one key to all the cards that the question does not tell apart, "
            "or use `patterns` if only the counts matter"
        )
    # The two halves of the keys have few parts each, so nearly every tuple made is a whole hand.
    groups = [(key, sizes[key]) for key in in_order(sizes)]
    half = len(groups) // 2
    tails = defaultdict(list)
    for tail, ways in _parts(groups[half:], n, len(pack)):
        tails[len(tail)].append((tail, ways))
    heads = _parts(groups[:half], n, len(pack))
    return from_counts(
        {head + tail: ways * more for head, ways in heads for tail, more in tails[n - len(head)]}
    )


def patterns(
    pack: Sequence[Card], n: int, by: Callable[[Card], Hashable]
) -> Distribution[tuple[int, ...]]:
    """The law of how often each key comes in ``n`` cards, from the commonest key down."""
    n = whole_number("the number of cards drawn", n, most=len(pack))
    ways: dict[tuple[int, ...], int] = {(): 1}
    to_come = len(pack)
    for size in _sizes(pack, by).values():
        to_come -= size
        before, ways = ways, defaultdict(int)
        for pattern, count in before.items():
            wanted = n - sum(pattern)
            for k in range(max(wanted - to_come, 0), min(wanted, size) + 1):
                longer = tuple(sorted((*pattern, k), reverse=True)) if k else pattern
                ways[longer] += count * comb(size, k)
    return from_counts(dict(sorted(ways.items())))


def _parts(groups: Iterable[tuple[Hashable, int]], n: int, cards: int) -> list[tuple[Keys, int]]:
    """What a hand can hold of these keys, and in how many ways, in the order of whole hands."""
    parts: list[tuple[Keys, int]] = [((), 1)]
    for key, size in groups:
        cards -= size
        runs = [((key,) * k, comb(size, k)) for k in range(min(size, n), -1, -1)]
        parts = [
            (part + run, ways * more)
            for part, ways in parts
            for run, more in runs
            if n - cards <= len(part) + len(run) <= n
        ]
    return parts


def _sizes(pack: Sequence[Card], by: Callable[[Card], Hashable]) -> Counter[Hashable]:
    if not callable(by):
        raise InputError(f"by is a function of a card, such as lambda card: card.rank, not {by!r}")
    keys = [by(card) for card in pack]
    try:
        sizes = Counter(keys)
    except TypeError:
        raise InputError("by must give a key such as a number, a text or a tuple") from None
    if all(key is False for key in keys):
        raise InputError(
            "by is false for every card: a rank is one character, such as 'A', 'T' or '7', "
            "and a suit is Suit.SPADES or its sign, '♠'"
        )
    return sizes


def _classes(sizes: Iterable[int], n: int) -> int:
    """How many different tuples of keys a draw of ``n`` can give."""
    ways = [1] + [0] * n
    for size in sizes:
        ways = [sum(ways[max(drawn - size, 0) : drawn + 1]) for drawn in range(n + 1)]
    return ways[n]

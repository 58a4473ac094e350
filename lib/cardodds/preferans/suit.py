"""The strength of one suit: its maximin averaged over the layouts of the missing cards.

With S(V) the maximin against the layout V, Z is the sum of S(V) / N over all N layouts. Z+ and Z++
are the means of Z over the missing cards, or pairs of them, that the talon can add.
Source: Ilyichev and Zelenin, formula (2), which samples the layouts that are all counted here.
"""

import random
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, lcm

from cardodds.cards import PREFERANS, parse_holding
from cardodds.distribution import Distribution
from cardodds.errors import InputError, LimitError, whole_number
from cardodds.preferans.suit_play import mask, play, positions, tricks
from cardodds.simulation import Estimate, estimate

RANKS = PREFERANS.ranks
MODELS = ("coin", "dealt")
MAX_TRIALS = 1_000_000


def trick_distribution(holding: str, *, model: str = "coin") -> Distribution[int]:
    """The chance of each number of tricks that the holding can take.

    The ``"coin"`` model, which is the paper's, gives each missing card to either defender with
    probability 1/2. The ``"dealt"`` model gives the defenders ten cards each.

    >>> dict(trick_distribution("AKJ"))
    {2: Fraction(11, 16), 3: Fraction(5, 16)}
    >>> trick_distribution("AKJ", model="dealt")[3]
    Fraction(215, 646)
    """
    return Distribution(_distribution(parse_holding(holding, PREFERANS), _model(model)))


def strength(holding: str, *, extra: int = 0, model: str = "coin") -> Fraction:
    """A holding's mean tricks Z, or Z+ and Z++ after ``extra`` (1 or 2) cards from the talon.

    ``model`` weights the layouts, as in :func:`trick_distribution`.

    >>> strength("AQT")
    Fraction(25, 16)
    >>> strength("KJ7", extra=1)
    Fraction(91, 40)
    """
    cards = parse_holding(holding, PREFERANS)
    return _strength(cards, whole_number("extra", extra, most=2), _model(model))


def simulate_strength(holding: str, *, seed: int, trials: int = 3000) -> Estimate:
    """Estimate Z as the paper's formula (2) does, tossing a coin for each missing card.

    With the same ``seed``, a longer run continues a shorter one. The limit is a million trials.

    >>> print(simulate_strength("AQT", seed=2010))
    1.5730 (standard error 0.0090, 3,000 trials)
    """
    cards = parse_holding(holding, PREFERANS)
    toss = random.Random(whole_number("seed", seed)).random
    trials = whole_number("trials", trials, least=2)
    if trials > MAX_TRIALS:
        raise LimitError(
            f"a simulation of one suit stops at {MAX_TRIALS:,} trials, not {trials:,}; "
            "strength() gives the exact value at once"
        )
    held, rest = mask(cards), [mask(rank) for rank in missing(cards)]

    def one_layout() -> int:
        first = sum(card for card in rest if toss() < 0.5)
        return tricks(held, first, sum(rest) - first)

    return estimate(one_layout() for _ in range(trials))


def missing(cards: str) -> str:
    """The ranks of the suit that are not among ``cards``, which are in Latin capitals."""
    return "".join(rank for rank in RANKS if rank not in cards)


def holdings() -> list[str]:
    """All 256 holdings, shortest first."""
    return ["".join(c) for n in range(len(RANKS) + 1) for c in combinations(RANKS, n)]


def layouts(holding: str) -> Iterator[tuple[str, str]]:
    """Every way to share the rest of the suit between the two defenders.

    >>> list(layouts("AKQJT9"))
    [('', '87'), ('8', '7'), ('7', '8'), ('87', '')]
    """
    cards = parse_holding(holding, PREFERANS)
    rest = missing(cards)
    shares = ("".join(c) for length in range(len(rest) + 1) for c in combinations(rest, length))
    return ((first, missing(cards + first)) for first in shares)


def extensions(holding: str, extra: int) -> list[str]:
    """Every holding that ``extra`` more cards of the suit can make of this one.

    >>> extensions("AQT", 1)
    ['AKQT', 'AQJT', 'AQT9', 'AQT8', 'AQT7']
    """
    return _extended(parse_holding(holding, PREFERANS), whole_number("extra", extra))


def _extended(cards: str, extra: int) -> list[str]:
    if len(cards) + extra > len(RANKS):
        raise InputError(f"{cards or 'a void'} cannot gain {extra} more: a suit has 8 cards")
    return [
        "".join(sorted((*cards, *added), key=RANKS.index))
        for added in combinations(missing(cards), extra)
    ]


def _model(model: object) -> str:
    name = model.strip().lower() if isinstance(model, str) else ""
    if name not in MODELS:
        raise InputError(f"unknown model {model!r}: choose {' or '.join(MODELS)}")
    return name


def _weight(first: int, out: int, model: str) -> int:
    """The relative chance of a layout with ``first`` of ``out`` cards in the first hand."""
    if model == "coin":
        return 1
    size = PREFERANS.hand_size
    return comb(2 * size - out, size - first)


@cache
def _distribution(holding: str, model: str) -> tuple[tuple[int, Fraction], ...]:
    ways = _ways(holding, model)
    return tuple((taken, Fraction(ways[taken], ways.total())) for taken in sorted(ways))


def _ways(holding: str, model: str) -> Counter[int]:
    ways: Counter[int] = Counter()
    for (first, taken), count in _outcomes(holding).items():
        ways[taken] += count * _weight(first, len(RANKS) - len(holding), model)
    return ways


@cache
def _outcomes(holding: str) -> Counter[tuple[int, int]]:
    """The layouts, by the first defender's length and declarer's tricks."""
    return Counter([(position.count("1"), play(position)) for position in positions(holding)])


@cache
def _strength(holding: str, extra: int, model: str) -> Fraction:
    if not extra:
        ways = _ways(holding, model)
        return Fraction(sum(taken * count for taken, count in ways.items()), ways.total())
    longer = [_strength(cards, 0, model) for cards in _extended(holding, extra)]
    scale = lcm(*(each.denominator for each in longer))
    total = sum(each.numerator * (scale // each.denominator) for each in longer)
    return Fraction(total, scale * len(longer))

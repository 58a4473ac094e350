"""Paragraphs 1 and 5 to 10: what an ICM algorithm computes, and from what."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations

from cardodds import poker
from cardodds.ledger.checks import Checks, Finding, Printed, claim, equation, finding, readings
from cardodds.ledger.expressions import Case
from cardodds.ledger.sources.icm_faq.running_example import (
    ASSUMED,
    CHIPS,
    POOL,
    PRIZES,
    STACK,
    WRITTEN,
    dollars,
    worth,
)

# Few enough chips to list every shuffle. The first is the FAQ's example in lots of 1,500.
SMALL_TABLES = ((2, 2, 1), (3, 2, 1), (3, 1, 1, 1), (2, 1, 1, 1, 1))


def checks() -> Checks:
    orders = "the average prize over all finishing orders, counted one by one"
    yield "icm.formula.equity", equation("V", _equity, against=orders)
    bets = "the chance of winning every chip in a run of fair bets"
    yield "icm.formula.first-place", equation("p_1", _first_place, against=bets)
    yield "icm.claim.first-place-certain", claim(_first_place_certain)
    yield "icm.claim.stacks-only", claim(_stacks_only)
    yield "icm.claim.three-variables", claim(_three_variables, hedge="broadly speaking")


def _finishing_orders(stacks: Sequence[int]) -> Counter[tuple[int, ...]]:
    """Shuffle the chips in every way, and rank the players by their highest chip."""
    owners = [player for player, stack in enumerate(stacks) for _ in range(stack)]
    return Counter(tuple(dict.fromkeys(pile)) for pile in permutations(owners))


def _equity(_: Printed) -> Iterator[Case]:
    prizes = dict(enumerate(PRIZES, 1))
    for stacks in SMALL_TABLES:
        orders = _finishing_orders(stacks)
        for player, row in enumerate(poker.place_probabilities(stacks, exact=True)):
            won = sum(n * prizes.get(order.index(player) + 1, 0) for order, n in orders.items())
            chances, mean = dict(enumerate(row, 1)), Fraction(won, orders.total())
            yield {"p": chances, "prize": prizes, "places": list(prizes), "V": mean}


def _first_place(_: Printed) -> Iterator[Case]:
    """The models of the library start from the chip share, so none of them can confirm it."""
    for chips in range(2, 9):
        for stack in range(1, chips):
            yield {"stack": stack, "chips": chips, "p_1": _wins(stack, chips, Fraction(1, 2))}


def _wins(stack: int, total: int, edge: Fraction) -> Fraction:
    """A player bets a chip at a time against the rest, and the larger side has this chance."""
    steps = [Fraction(1)]
    for chips in range(1, total):
        up = Fraction(1, 2) if 2 * chips == total else edge if 2 * chips > total else 1 - edge
        steps.append(steps[-1] * (1 - up) / up)
    return sum(steps[:stack], Fraction(0)) / sum(steps)


def _stacks_only(_: Printed) -> Finding:
    seatings = list(permutations((3500, 2000, 1500, 500)))
    valuations = {
        frozenset(zip(stacks, (round(v, 6) for v in poker.equities(stacks, PRIZES)), strict=True))
        for stacks in seatings
    }
    return finding(
        len(valuations) == 1,
        "It is so by definition: Malmuth-Harville takes only stacks and prizes. The "
        f"{len(seatings)} seatings of four unequal stacks give {len(valuations)} set of values.",
        values={"seatings": len(seatings), "valuations": len(valuations)},
    )


def _three_variables(_: Printed) -> Finding:
    rest = CHIPS - STACK
    level, lopsided = (rest // 2, rest // 2), (rest - 100, 100)
    one, other = worth(STACK, level), worth(STACK, lopsided)
    winner_takes_all = {worth(STACK, (rest - x, x), [POOL]) for x in range(500, rest, 500)}
    return readings(
        {
            "with several prizes": one == other,
            "if the winner takes all": len(winner_takes_all) == 1,
        },
        f"With {ASSUMED}, {STACK:,} chips of {CHIPS:,} are worth {dollars(one)} against "
        f"{level[0]:,} and {level[1]:,}, but {dollars(other)} against {lopsided[0]:,} and "
        f"{lopsided[1]:,}. The three are enough with one rival, or if the winner takes all "
        f"({dollars(max(winner_takes_all))} however the rivals' chips lie).",
        values={"level_dollars": one, "lopsided_dollars": other, "prizes": WRITTEN},
    )


def _first_place_certain(_: Printed) -> Finding:
    share = Fraction(2, 3)
    fair, bullied = _wins(2, 3, Fraction(1, 2)), _wins(2, 3, Fraction(3, 5))
    return readings(
        {"from the stacks alone": bullied == share, "if every bet is fair": fair == share},
        f"With fair bets, 2 chips of 3 win with chance {fair}. If the larger stack wins 3 bets in "
        f"5, a rule that also uses only the stacks, the chance is {bullied}.",
        values={"fair": fair, "bullied": bullied},
    )

"""The update: who gains from a chip chop, and who from a deal by ICM.

The FAQ does not define the chip chop, so a claim about it is tried on both usual meanings.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from operator import mul

from cardodds import poker
from cardodds.ledger.checks import Checks, Finding, Printed, claim, finding, readings
from cardodds.ledger.sources.icm_faq.running_example import (
    ASSUMED,
    CHIPS,
    EXAMPLE,
    LADDERS,
    POOL,
    PRIZES,
    ROUNDING,
    WRITTEN,
    dollars,
    tables,
    worth,
)

# The FAQ puts no figure on "big" or "much". We take twice the average, and 1% of the pool.
BIG, MUCH = 2, POOL // 100
USUAL, WHOLE = "if the last prize is paid first", "if the whole pool goes by chips"


@dataclass(frozen=True)
class Deal:
    """One table under one list of prizes, with the largest stack first."""

    stacks: tuple[int, ...]
    icm: list[float]
    floor: int
    gains: dict[str, list[float]]
    """What each player gets from each kind of chop, less his share by Malmuth-Harville."""


def checks() -> Checks:
    yield "icm.claim.chop-big-stack", claim(_big_stack)
    yield "icm.claim.chop-winner-take-all", claim(_winner_take_all)
    yield "icm.claim.chop-greatest-gain", claim(_greatest_gain)
    yield "icm.claim.deal-short-stacks", claim(_short_stacks)
    yield "icm.claim.short-stack-premium", claim(_premium)


@cache
def _deals() -> list[Deal]:
    """With level stacks the deals agree, and there is no big or short stack to speak of."""
    deals = []
    for stacks in (each for each in tables() if each[0] > each[-1]):
        chances = poker.place_probabilities(stacks)
        for ladder in LADDERS:
            prizes = (*ladder, 0, 0, 0)[: len(stacks)]
            icm = [sum(map(mul, row, prizes)) for row in chances]
            chops = {
                USUAL: poker.equities(stacks, prizes, model="chip-chop"),
                WHOLE: [sum(prizes) * stack / CHIPS for stack in stacks],
            }
            gains = {k: [a - b for a, b in zip(v, icm, strict=True)] for k, v in chops.items()}
            deals.append(Deal(stacks, icm, prizes[-1], gains))
    return deals


def _count(test: Callable[[tuple[int, ...], list[float]], bool]) -> dict[str, int]:
    """The deals whose stacks and gains pass a test, under each kind of chop."""
    return {kind: sum(test(d.stacks, d.gains[kind]) for d in _deals()) for kind in (USUAL, WHOLE)}


def _in_every_deal(counts: dict[str, int]) -> dict[str, bool]:
    return {kind: count == len(_deals()) for kind, count in counts.items()}


def _big_stack(_: Printed) -> Finding:
    def is_big(stacks: tuple[int, ...]) -> bool:
        return stacks[0] * len(stacks) >= BIG * CHIPS

    counts = _count(lambda stacks, gains: gains[0] > (MUCH if is_big(stacks) else ROUNDING))
    gains = [deal.gains[USUAL][0] for deal in _deals()]
    big = min(deal.gains[USUAL][0] for deal in _deals() if is_big(deal.stacks))
    return readings(
        _in_every_deal(counts),
        f"The largest stack gets more than by Malmuth-Harville in {sum(g > 0 for g in gains)} of "
        f"{len(gains)} deals among three to five players, by {dollars(min(gains))} to "
        f"{dollars(max(gains))} in a tournament with a pool of {dollars(POOL)}. With twice the "
        f"average stack it gains at least {dollars(big)}, and we take much to mean over "
        f"{dollars(MUCH)}.",
        values={
            "deals": len(gains),
            "least_dollars": min(gains),
            "most_dollars": max(gains),
            "least_big_dollars": big,
        },
    )


def _winner_take_all(_: Printed) -> Finding:
    """A chop of the whole pool is winner-take-all by definition, so that is the yardstick."""
    alike = sum(
        all(abs(a - b) < ROUNDING for a, b in zip(*deal.gains.values(), strict=True))
        for deal in _deals()
    )
    unpaid = sum(not deal.floor for deal in _deals())
    chop = poker.equities(EXAMPLE, PRIZES, model="chip-chop", exact=True)
    whole = poker.equities(EXAMPLE, [POOL], exact=True)
    return readings(
        {USUAL: alike == len(_deals()), WHOLE: whole == [POOL * s // CHIPS for s in EXAMPLE]},
        f"If everyone is first paid the last remaining prize, it is so in {alike} of "
        f"{len(_deals())} deals; that prize is nothing in {unpaid}. With {ASSUMED} the "
        f"FAQ's example chops to {'/'.join(map(str, chop))}, where winner-take-all is worth "
        f"{'/'.join(map(str, whole))}.",
        values={"deals": len(_deals()), "alike": alike},
    )


def _greatest_gain(_: Printed) -> Finding:
    counts = _count(lambda _, gains: gains[0] > max(gains) - ROUNDING)
    return readings(
        _in_every_deal(counts),
        f"Nobody gains more over Malmuth-Harville than the largest stack in {counts[USUAL]} of "
        f"{len(_deals())} deals, and in {counts[WHOLE]} {WHOLE}.",
        values={"deals": len(_deals()), "usual": counts[USUAL], "whole_pool": counts[WHOLE]},
    )


def _short_stacks(_: Printed) -> Finding:
    short = [
        (deal, seat)
        for deal in _deals()
        for seat, stack in enumerate(deal.stacks)
        if stack * len(deal.stacks) < CHIPS
    ]
    better = {k: sum(d.gains[k][seat] < -ROUNDING for d, seat in short) for k in (USUAL, WHOLE)}
    return readings(
        {kind: count == len(short) for kind, count in better.items()},
        f"Of {len(short):,} stacks below their table's average, {better[USUAL]:,} get more by "
        f"Malmuth-Harville than by a chip chop, and {better[WHOLE]:,} {WHOLE}.",
        values={"stacks": len(short), "usual": better[USUAL], "whole_pool": better[WHOLE]},
    )


def _premium(_: Printed) -> Finding:
    ordered = [
        all(
            icm / stack + ROUNDING < shorter_icm / shorter
            for (stack, icm), (shorter, shorter_icm) in pairwise(
                zip(deal.stacks, deal.icm, strict=True)
            )
            if shorter < stack
        )
        for deal in _deals()
    ]
    short = EXAMPLE[-1]
    share = worth(short, EXAMPLE[:-1]) / POOL
    return finding(
        all(ordered),
        f"The shorter the stack, the more each of its chips is worth, in {sum(ordered)} of "
        f"{len(ordered)} deals. In the FAQ's example, with {ASSUMED}, {short / CHIPS:.0%} of the "
        f"chips get {float(share):.1%} of the money.",
        values={"deals": len(ordered), "ordered": sum(ordered), "share": share, "prizes": WRITTEN},
    )

"""Paragraphs 2 to 5: the price of a chip, the rake, and when chips turn into money."""

from fractions import Fraction
from itertools import combinations_with_replacement

from cardodds import poker
from cardodds.ledger.checks import (
    Checks,
    Finding,
    Printed,
    call,
    claim,
    derived,
    direct,
    finding,
    readings,
)
from cardodds.ledger.sources.icm_faq.running_example import (
    ASSUMED,
    CHIPS,
    ENTRY,
    EXAMPLE,
    LADDERS,
    PLAYERS,
    POOL,
    PRIZES,
    RAKE,
    ROUNDING,
    STACK,
    WRITTEN,
    dollars,
    level_rivals,
    worth,
)


def checks() -> Checks:
    price = Fraction(POOL, CHIPS)
    yield "icm.price.solo-stack", direct(call(worth, STACK, [], [ENTRY - RAKE]))
    yield "icm.price.chips", direct(CHIPS)
    yield "icm.price.pool", direct(POOL)
    yield (
        "icm.price.chip",
        derived(price, carry=lambda p: p("icm.price.pool") / p("icm.price.chips")),
    )
    yield "icm.rake.refund", direct(call(refund))
    yield "icm.rake.loss", derived(call(loss), carry=lambda p: ENTRY - p("icm.rake.refund"))
    yield (
        "icm.rake.chips-to-win",
        derived(RAKE / price, carry=lambda p: p("icm.rake.loss") / p("icm.price.chip")),
    )
    yield (
        "icm.rake.target-stack",
        derived(ENTRY / price, carry=lambda p: STACK + p("icm.rake.chips-to-win")),
    )
    yield "icm.claim.must-grow", claim(_must_grow)
    yield "icm.claim.break-even", claim(_break_even, hedge="an idealised example")
    yield "icm.claim.skill", claim(_skill)
    yield "icm.claim.no-guarantee", claim(_no_guarantee)
    yield "icm.claim.conversion", claim(_conversion)


def refund() -> Fraction:
    return worth(STACK, level_rivals(STACK))


def loss() -> Fraction:
    return ENTRY - refund()


def _must_grow(printed: Printed) -> Finding:
    entry = printed("icm.claim.must-grow")
    level = worth(STACK, level_rivals(STACK))
    later = worth(STACK, EXAMPLE[:2])
    return readings(
        {"before play starts": level < entry, "at any stage": max(level, later) < entry},
        f"While the rivals stay level, {STACK:,} chips are worth {dollars(level)}. Once two of "
        f"them have knocked out the other two and hold {EXAMPLE[0]:,} each, Malmuth-Harville with "
        f"{ASSUMED} values the same stack at {dollars(later)}.",
        values={"level_dollars": level, "later_dollars": later, "prizes": WRITTEN},
    )


def _break_even(printed: Printed) -> Finding:
    stack, entry = printed("icm.rake.target-stack"), printed("icm.claim.break-even")
    linear = worth(stack, level_rivals(stack), [POOL])
    laddered = worth(stack, level_rivals(stack))
    return readings(
        {"if the winner takes all": linear == entry, "with several prizes": laddered == entry},
        f"If the winner takes all, {float(stack):,.0f} chips are worth {dollars(linear)}. With "
        f"{ASSUMED} and four level rivals, Malmuth-Harville gives {dollars(laddered)}.",
        values={"one_prize_dollars": linear, "dollars": laddered, "prizes": WRITTEN},
    )


def _skill(printed: Printed) -> Finding:
    """Equal players share the pool equally whatever the model, so only the rake is at issue."""
    entry = printed("icm.claim.must-grow")
    best = max(max(poker.equities([STACK] * PLAYERS, each, exact=True)) for each in LADDERS)
    return finding(
        best < entry,
        f"Under each of {len(LADDERS)} ways to divide the pool, a player no better than the rest "
        f"expects {dollars(best)} back from an entry of {dollars(entry)}.",
        values={"expected_dollars": best, "entry_dollars": entry},
    )


def _no_guarantee(printed: Printed) -> Finding:
    stack = printed("icm.claim.no-guarantee")
    chances = poker.place_probabilities([stack, *level_rivals(stack)], exact=True)[0]
    unpaid = sum(chances[len(PRIZES) :])
    return finding(
        unpaid > 0,
        f"Against four level rivals with three places paid, Malmuth-Harville sends this stack "
        f"home with nothing {float(unpaid):.1%} of the time.",
        values={"unpaid": unpaid},
    )


def _conversion(_: Printed) -> Finding:
    lots = combinations_with_replacement(range(0, CHIPS + 1, 500), 3)
    splits = [stacks for stacks in lots if sum(stacks) == CHIPS]
    rows = [pair for s in splits for pair in zip(s, poker.place_probabilities(s), strict=True)]
    settled = sum(max(row) > 1 - ROUNDING for stack, row in rows if 0 < stack < CHIPS)
    everything, nothing = worth(CHIPS, [0, 0]), worth(0, [CHIPS // 2] * 2)
    return finding(
        not settled and everything == PRIZES[0] and nothing == PRIZES[2],
        f"With {ASSUMED}, all the chips are worth {dollars(everything)}, and an empty stack "
        f"{dollars(nothing)} to the player who goes out third. Of {len(splits)} three-player "
        f"tables, {settled} make the place of any stack in between certain.",
        values={"tables": len(splits), "settled": settled},
    )

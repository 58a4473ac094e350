"""Paragraphs 9 and 10 and the last of the update: the other algorithms, and a suspicion."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from operator import mul, sub

from cardodds import poker
from cardodds.ledger.checks import Checks, Finding, Printed, above, claim, finding, readings
from cardodds.ledger.sources.icm_faq.running_example import (
    ASSUMED,
    CHIPS,
    EXAMPLE,
    LOT,
    PRIZES,
    ROUNDING,
    WRITTEN,
    dollars,
    tables,
)
from cardodds.simulation.results import stored_path

ALGORITHMS = {"harville": "Malmuth-Harville", "weitzman": "Malmuth-Weitzman", "roberts": "Roberts"}

BET = LOT
# The same pool with third place unpaid, which makes the largest error in dollars far larger.
BUBBLE = (300, 200, 0)
# At least every second all-in knocks a player out, so this many leave out at most 2 ** -50.
ALL_INS = 50


def checks() -> Checks:
    yield "icm.claim.several-algorithms", claim(_several)
    yield "icm.claim.same-first-place", claim(_same_first_place)


def suspicion() -> Checks:
    overvalued = claim(_overvalued, hedge="some suspect", runs=["records"])
    yield "icm.claim.short-stack-overvalued", overvalued


def _values(stacks: tuple[int, ...], model: str) -> list[Fraction]:
    return poker.equities(stacks, PRIZES, model=model, bet=BET, exact=True)


def _unequal(*players: int) -> list[tuple[int, ...]]:
    return [stacks for stacks in tables() if len(stacks) in players and stacks[0] > stacks[-1]]


def _several(_: Printed) -> Finding:
    values = {name: _values(EXAMPLE, model) for model, name in ALGORITHMS.items()}
    short = {name: row[-1] for name, row in values.items()}
    pay_out = all(sum(row) == sum(PRIZES) for row in values.values())
    return finding(
        pay_out and len(set(short.values())) == len(short),
        f"With {ASSUMED} the short stack of the FAQ's example is worth "
        + ", ".join(f"{dollars(value)} by {name}" for name, value in short.items())
        + ". Our rules for Roberts' algorithm come from a damaged copy of his paper.",
        values={model: values[name][-1] for model, name in ALGORITHMS.items()}
        | {"prizes": WRITTEN},
    )


def _same_first_place(_: Printed) -> Finding:
    agree, differ = [], []
    for stacks in _unequal(3, 4):
        found = [poker.place_probabilities(stacks, model=model) for model in ALGORITHMS]
        firsts, seconds = ([[row[place] for row in rows] for rows in found] for place in (0, 1))
        agree.append(all(_alike(each, [stack / CHIPS for stack in stacks]) for each in firsts))
        differ.append(not any(_alike(*pair) for pair in combinations(seconds, 2)))
    return finding(
        all(agree) and all(differ),
        f"Of {len(agree)} tables of three or four players, Malmuth-Harville, Malmuth-Weitzman and "
        f"Roberts all give the chip share for first place at {sum(agree)}, and three different "
        f"answers for second place at {sum(differ)}. The agreement is built into the algorithms, "
        "and the FAQ does not list those that its author knows.",
        values={"tables": len(agree), "same_first": sum(agree), "other_second": sum(differ)},
    )


def _alike(one: list[float], other: list[float]) -> bool:
    return all(abs(a - b) < ROUNDING for a, b in zip(one, other, strict=True))


def _errors(stacks: tuple[int, ...]) -> list[list[Fraction]]:
    """Each player's chance of each place by Malmuth-Harville, less that in fair bets played out."""
    icm, ruin = (
        poker.place_probabilities(stacks, model=model, bet=BET, exact=True)
        for model in ("harville", "ruin")
    )
    return [list(map(sub, *rows)) for rows in zip(icm, ruin, strict=True)]


@cache
def _last_all_in(stacks: tuple[int, ...], bets: int = ALL_INS) -> float:
    """The last seat's chance of going out first, if random pairs always go all in."""
    if 0 in stacks or not bets:
        return float(stacks[-1] == 0)
    chances = []
    for winner, loser in permutations(range(len(stacks)), 2):
        after, stake = list(stacks), min(stacks[winner], stacks[loser])
        after[winner] += stake
        after[loser] -= stake
        chances.append(_last_all_in(tuple(after), bets - 1))
    return sum(chances) / len(chances)


def _overvalued(printed: Printed) -> Finding:
    real, games = _in_real_play(printed), _in_fair_games()
    return readings(
        {**real.readings, **games.readings},
        "It depends on which stack is meant, and on how the chips are bet. "
        f"{real.evidence} {games.evidence}",
        values={**real.values, **games.values},
    )


def _in_real_play(printed: Printed) -> Finding:
    study = poker.records_study(stored_path("records", printed.data))
    final, field, large = study.final_tables, study.sizes["10 to 18"], study.sizes["19 or more"]
    if not (final.shortest_relative and field.shortest_relative and large.shortest_relative):
        return readings({"at real tables": None}, "The records have too few tables.")
    shortfall, in_fields = -final.shortest_relative, -field.shortest_relative
    in_large_fields = -large.shortest_relative
    return readings(
        {
            "of the shortest stack, at real tables of three to nine": above(shortfall, 0),
            "of the shortest stack, in real fields of 10 to 18": above(in_fields, 0),
            "of the shortest stack, in real fields of 19 or more": above(in_large_fields, 0),
        },
        f"At real final tables the shortest stack won {shortfall:.0%} less than its "
        "Malmuth-Harville price, though the records cannot tell chips from skill.",
        values={
            "real_tables": final.tables,
            "real_shortfall": shortfall,
            "field_shortfall": in_fields,
            "large_field_shortfall": in_large_fields,
        },
    )


def _in_fair_games() -> Finding:
    """Both give first place alike, so too high a chance of second is too much under any prizes."""
    errors = {stacks: _errors(stacks) for stacks in _unequal(3)}
    shortest = [rows[-1] for rows in errors.values()]
    over = sum(second > 0 for _, second, _ in shortest)
    least = min(
        row[1]
        for stacks, rows in errors.items()
        for stack, row in zip(stacks, rows, strict=True)
        if stack * len(stacks) < CHIPS
    )
    first, second, third = (max(map(abs, place)) for place in zip(*shortest, strict=True))
    anyone = max(abs(error) for rows in errors.values() for row in rows for error in row)
    paid, bubble = (max(sum(map(mul, row, each)) for row in shortest) for each in (PRIZES, BUBBLE))
    all_in = _last_all_in(EXAMPLE) - poker.place_probabilities(EXAMPLE)[-1][-1]
    return readings(
        {
            "of the shortest stack, with small bets": over == len(shortest),
            "of any stack below average, with small bets": least > 0,
            "of the FAQ's short stack, with every bet all in": all_in > ROUNDING,
        },
        "In a fair game for three with small bets, the formula overstates its chance of second "
        f"place at {over} of {len(shortest)} tables, by up to {float(100 * second):.1f} percentage "
        "points. But it can give too little to the next shortest stack, or when every bet is "
        "all in.",
        values={
            "tables": len(shortest),
            "overvalued": over,
            "bet": BET,
            "first_place_error": first,
            "second_place_error": second,
            "third_place_error": third,
            "any_stack_error": anyone,
            "next_shortest_error": least,
            "all_in_error": all_in,
            "prizes": WRITTEN,
            "dollars": paid,
            "bubble_prizes": "/".join(map(str, BUBBLE)),
            "bubble_dollars": bubble,
        },
    )

"""The best threshold under each assumption, and what one bidding rule earns over another."""

from typing import Any

import numpy as np

from cardodds.interval import Interval
from cardodds.preferans.hand import THRESHOLD
from cardodds.preferans.study.crossing import WINDOW, best_cut, crossing, held_out_bids
from cardodds.preferans.study.outcomes import Deals
from cardodds.preferans.study.plan import BIDS, PASSING, SCORINGS
from cardodds.simulation.survey import Flags, Floats, difference

COSTS = (0, 5, 10, 15, 20, 25, 30, 35, 40)
WINDOWS = (0.5, WINDOW, 1.0, 1.25)
# With fewer, the best threshold on nine tenths of the deals is little more than noise.
FEWEST_TO_COMPARE = 200


def thresholds_by_cost(deals: Deals, seat: int) -> list[dict[str, Any]]:
    """The threshold for E when a bid buys the talon and a pass has a fixed cost.

    Each scoring is over all deals, so that seats differ only in the lead. ``unopened`` is Rostov
    over the deals in which those who speak earlier pass.
    """
    survey, e = deals.survey, deals.strength("E")

    def thresholds(cost: int, scoring: str, where: Flags) -> dict[str, Interval | None]:
        gains = {bid: (deals.income(seat, scoring, bid) + cost) * where for bid in BIDS}
        return {bid: survey.interval(crossing(survey, e, gain)) for bid, gain in gains.items()}

    return [
        {"cost": cost, "unopened": thresholds(cost, "rostov", deals.unopened(seat))}
        | {scoring: thresholds(cost, scoring, survey.everyone) for scoring in SCORINGS}
        for cost in COSTS
    ]


def by_passing(deals: Deals, seat: int) -> dict[str, Any]:
    """For each assumption about passing and each way of bidding: thresholds, and their worth."""
    e, s = deals.strength("E"), deals.strength("S")
    return {
        passing: {bid: _compare(deals, e, s, deals.gain(seat, passing, bid)) for bid in BIDS}
        for passing in PASSING
    }


def windows(deals: Deals, seat: int) -> list[dict[str, Any]]:
    """The thresholds for E at a bid of six, with narrower and wider fits."""
    survey, e = deals.survey, deals.strength("E")
    gains = {passing: deals.gain(seat, passing) for passing in PASSING}
    return [
        {"window": window}
        | {
            passing: survey.interval(crossing(survey, e, gain, window=window))
            for passing, gain in gains.items()
        }
        for window in WINDOWS
    ]


def shifts(deals: Deals) -> dict[str, Interval | None]:
    """How the paper's threshold for the first to speak moves when one thing is changed."""
    survey, e = deals.survey, deals.strength("E")
    base = crossing(survey, e, deals.income(1))
    changed = {
        "second": deals.income(2),
        "third": deals.income(3),
        "sochi": deals.income(1, "sochi"),
        "own": deals.income(1, "rostov", "own"),
        "rivals_pass": deals.income(1) * deals.both_pass(),
    }
    return {
        name: survey.interval(difference(crossing(survey, e, income), base))
        for name, income in changed.items()
    }


def explained(deals: Deals, seat: int) -> dict[str, Interval | None]:
    """The share of the variance of the tricks that each measure of strength accounts for."""
    survey = deals.survey
    e, s = (survey.explained(deals.strength(name), deals.tricks(seat)) for name in "ES")
    shares = {"E": e, "S": s, "E_over_S": difference(e, s)}
    enough = len(survey.strata) >= FEWEST_TO_COMPARE
    return {name: survey.interval(share if enough else None) for name, share in shares.items()}


def _compare(deals: Deals, e: Floats, s: Floats, gain: Floats) -> dict[str, Interval | None]:
    """Differences between rules are in whists for each 100 hands dealt to the seat.

    ``left_by_paper`` is what the best threshold for E earns over 6.5, judged on held-out deals,
    which errs low. ``left_in_hindsight`` chooses and judges on the same deals, which errs high.
    """
    survey = deals.survey

    def earns(bids: Flags, over: Flags) -> Interval | None:
        extra = survey.total(100 * gain * np.subtract(bids, over, dtype=int))
        return survey.interval(extra) if len(gain) >= FEWEST_TO_COMPARE else None

    paper, by_e = e > float(THRESHOLD), held_out_bids(survey, e, gain)
    return {
        "E": survey.interval(crossing(survey, e, gain)),
        "S": survey.interval(crossing(survey, s, gain)),
        "left_by_paper": earns(by_e, paper),
        "left_in_hindsight": earns(e > best_cut(e, survey.weights * gain), paper),
        "E_over_S": earns(by_e, held_out_bids(survey, s, gain)),
    }

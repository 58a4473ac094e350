"""The findings of a run, in the form that is stored beside its rows."""

from typing import Any

from cardodds.preferans.study import bands, claims, plan, rule_gains
from cardodds.preferans.study.outcomes import Deals, example_deals, sampled_deals
from cardodds.simulation.results import Result
from cardodds.simulation.survey import storable


def summarise(result: Result) -> dict[str, Any]:
    """Every headline figure, and the table in which a hand's prospects are looked up.

    An estimate is ``{"value", "low", "high"}`` with a 95% interval, or None where the run has too
    few deals. Scoring is Rostov unless a key names another.
    """
    deals = sampled_deals(result)
    examples = [example_deals(result, number) for number in range(len(plan.PAPER_HANDS))]
    found = {
        "deals": len(deals.survey.strata),
        "seats": {str(seat): _seat(deals, seat) for seat in plan.SEATS},
        "shifts": rule_gains.shifts(deals),
        "eight_to_one": claims.eight_to_one(deals),
        "lesnoy": claims.lesnoy(deals),
        "same_strength": claims.same_strength(deals),
        "worst_step": claims.worst_step(deals),
        "examples": [
            {"hand": hand, "seats": {str(s): claims.example(each, s) for s in plan.SEATS}}
            for hand, each in zip(plan.PAPER_HANDS, examples, strict=True)
        ],
    }
    return dict(storable(found))


def _seat(deals: Deals, seat: int) -> dict[str, Any]:
    return {
        "by_passing": rule_gains.by_passing(deals, seat),
        "by_cost": rule_gains.thresholds_by_cost(deals, seat),
        "by_window": rule_gains.windows(deals, seat),
        "explained": rule_gains.explained(deals, seat),
        "all_pass_cost": claims.all_pass_cost(deals, seat),
        "by_e": bands.functions(deals, seat, "E"),
        "by_s": bands.functions(deals, seat, "S"),
        "lookup": bands.lookup(deals, seat),
    }

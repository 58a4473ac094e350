"""The discard, the trumps and the contract, for one declarer's twelve cards."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from cardodds.cards import PREFERANS, Hand, parse_hand
from cardodds.errors import InputError
from cardodds.interval import Interval
from cardodds.notation import Displayed, Panel, data_frame
from cardodds.preferans.advice.settings import Settings, conditions
from cardodds.preferans.auction.bids import LADDER, MISERE, Bid, read_bid
from cardodds.preferans.auction.considered import check_considered
from cardodds.preferans.auction.histories import Said, agree, read_calls, won_by
from cardodds.preferans.auction.rules import Calls
from cardodds.preferans.discard import TWELVE
from cardodds.preferans.scoring import TRICKS
from cardodds.preferans.study.findings import seat_number
from cardodds.resources import Progress

if TYPE_CHECKING:
    import pandas as pd

DEALS = 1000


@dataclass(frozen=True, repr=False)
class Plan:
    """Two cards to put away, and the contract to name."""

    discard: Hand
    strain: str
    """A suit, ``"notrump"`` or ``"misere"``."""
    contract: int | str
    """6 to 10, or ``"misere"``."""
    whists: Interval
    """Declarer's mean whists."""
    made: float
    """The share of the deals in which the contract is made if it is played out."""

    def __repr__(self) -> str:
        contract, discard, whists, _ = self._cells()
        return f"{contract} without {discard}: {whists} whists"

    def _cells(self) -> tuple[str, str, str, str]:
        bid = MISERE if isinstance(self.contract, str) else Bid(self.contract, self.strain)
        discard = " ".join(held for held in self.discard.with_signs().split() if "-" not in held)
        return str(bid), discard, f"{self.whists:+z.1f}", f"{self.made:.1%}"


@dataclass(frozen=True, repr=False)
class Discards(Displayed):
    """What :func:`best_discards` finds."""

    hand: Hand
    calls: Calls
    """The auction, as it was given or assumed. ``calls.declarer`` is the player's seat."""
    scoring: str
    deals: int
    """How many deals stand behind each figure. None of them had a part in choosing the plans."""
    rare: bool
    """Whether the study's players hardly ever make these calls, so that no deals fit them well."""
    plans: tuple[Plan, ...]
    """The best first, with at most two discards for one contract."""

    def to_frame(self) -> "pd.DataFrame":
        """A row for each plan, numbered from the best."""
        rows = [vars(plan) | {"discard": str(plan.discard)} for plan in self.plans]
        return data_frame("plan", dict(enumerate(rows, 1)))

    def _panel(self) -> Panel:
        note = conditions(self.scoring, self.deals, self.calls, rare=self.rare)
        if self.calls.bid != MISERE and any(plan.strain == "misere" for plan in self.plans):
            note += "\nMisère is open only to a player who bid it, and is valued as if you had."
        if any(plan.contract == TRICKS for plan in self.plans):
            note += "\nThese defenders whist a ten too readily, which adds their fine to its worth."
        figures = [plan.whists for plan in self.plans]
        if any(a.value == b.value and a != b for a, b in pairwise(figures)):
            note += "\nA plan is never shown above the one before it. Its interval is as found."
        return Panel(
            f"{self.hand.with_signs()} in seat {self.calls.declarer}, the best plan first",
            [plan._cells() for plan in self.plans],
            columns=("Contract", "Discard", "Whists", "Made"),
            note=note,
        )


def best_discards(
    hand: str | Hand,
    *,
    seat: int | str | None = None,
    bid: str | Bid | None = None,
    calls: Said | None = None,
    scoring: str = "rostov",
    deals: int = DEALS,
    seed: int = 0,
    progress: Progress | None = None,
) -> Discards:
    """The best discards and contracts for twelve cards: a hand together with its talon.

    ``bid`` is the one with which ``seat`` won the auction, or give all the ``calls``. With
    neither, the others have passed, and both the ordinary contracts and misère are tried.

    Every discard in every strain races on deals that fit the calls. The defenders whist as the
    whole-deal study does, and play is with open cards. The leaders are then valued on fresh
    ``deals``, so luck in the race does not flatter them. The order is the race's: a plan that does
    better on the fresh deals than one above it is shown level with it, inside its own interval.

    >>> best = best_discards("AKQJT.AKQ.AK.87", deals=50).plans[0]
    >>> str(best.discard), best.contract
    ('...87', 10)
    """
    cards = parse_hand(hand, PREFERANS, sizes=[TWELVE])
    auctions = _auctions(
        None if seat is None else seat_number(seat), None if bid is None else read_bid(bid), calls
    )
    settings = Settings.read(scoring, deals, seed, progress)
    check_considered(auctions[0])
    from cardodds.preferans.advice.halving import best_plans

    plans, count, rare = best_plans(cards, auctions, settings)
    return Discards(cards, auctions[0], settings.scoring, count, rare, plans)


def _auctions(seat: int | None, bid: Bid | None, calls: Said | None) -> list[Calls]:
    if calls is None:
        return [won_by(seat or 1, each) for each in ([bid] if bid else [LADDER[0], MISERE])]
    said = read_calls(calls)
    if said.declarer is None or said.contract not in (None, MISERE):
        raise InputError(
            f"nobody takes the talon after {said}: give the whole auction, and no more"
        )
    agree("your seat", seat, said.declarer, said)
    agree("the last bid", bid, said.bid, said)
    return [said]

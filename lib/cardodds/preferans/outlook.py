"""What a bid can be expected to bring, looked up in the stored study of the threshold."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from cardodds.cards import Hand
from cardodds.interval import Interval
from cardodds.notation import Displayed, Panel, data_frame
from cardodds.preferans.hand import expected_strength
from cardodds.preferans.scoring import scoring_name
from cardodds.preferans.study.findings import seat_number
from cardodds.preferans.study.plan import SEAT_NAMES
from cardodds.preferans.study.stored import threshold_study

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["SEAT_NAMES", "Interval", "Prospects", "prospects", "seat_number"]


@dataclass(frozen=True, repr=False)
class Prospects(Displayed):
    """What :func:`prospects` finds: means over hands of like E, not figures for one hand.

    Each estimate is an :class:`~cardodds.Interval`. It is for the mean, and single hands may lie
    far outside it.

    >>> prospects("A987.AJ7.KQ.K")
    Bidding from the first seat with E above 6.25 and up to 6.5
    Chance of six tricks or more  81.5% (79.9% to 83.0%)
    Whists at a contract of six   -2.6 (-3.8 to -1.5)
    Whists if free to name more   -1.1 (-2.3 to +0.2)
    Means of 2,400 open-card deals, Rostov scoring, with 95% intervals.
    >>> prospects("A987.AJ7.KQ.K").band
    (6.25, 6.5)
    """

    seat: int
    """1, 2 or 3, in the order of speaking."""
    scoring: str
    """``"rostov"`` or ``"sochi"``, for a table of four."""
    band: tuple[float, float]
    """The hands averaged have E above the first of these, and up to the second."""
    deals: int
    """How many deals of the study stand behind the figures."""
    makes_six: Interval
    """The chance of taking six tricks or more."""
    income_at_six: Interval
    """The mean whists of a declarer who always names six."""
    income_at_own_contract: Interval
    """The mean whists of a declarer who may name more after seeing the talon."""

    def to_frame(self) -> "pd.DataFrame":
        """A row for each of the three estimates."""
        names = "makes_six", "income_at_six", "income_at_own_contract"
        return data_frame("estimate", {name: getattr(self, name)._asdict() for name in names})

    def _panel(self) -> Panel:
        above, up_to = self.band
        return Panel(
            f"Bidding from the {SEAT_NAMES[self.seat - 1]} seat with E above {above:g} "
            f"and up to {up_to:g}",
            [
                ("Chance of six tricks or more", f"{self.makes_six:.1%}"),
                ("Whists at a contract of six", f"{self.income_at_six:+z.1f}"),
                ("Whists if free to name more", f"{self.income_at_own_contract:+z.1f}"),
            ],
            note=f"Means of {self.deals:,} open-card deals, {self.scoring.capitalize()} scoring, "
            "with 95% intervals.",
        )


def prospects(hand: str | Hand, *, seat: int | str = 1, scoring: str = "rostov") -> Prospects:
    """The chance of six tricks and the mean income, for a player who bids with a hand of this E.

    ``seat`` is 1, 2 or 3, or ``"first"``, ``"second"`` or ``"third"``; the first to speak also
    leads. ``scoring`` is ``"rostov"``, as in Ilyichev and Zelenin's paper, or ``"sochi"``.

    The figures come from a stored simulation. In it those who speak earlier have passed, nobody
    outbids the hand, both defenders whist, and play is with open cards. E is the coin model's.

    >>> first, third = prospects("AQ7.AJ7.AJ7.A"), prospects("AQ7.AJ7.AJ7.A", seat="third")
    >>> round(first.makes_six.value, 1), third.deals < first.deals
    (0.9, True)
    """
    strength, number, name = expected_strength(hand), seat_number(seat), scoring_name(scoring)
    bands = threshold_study().opening_bands(seat=number)
    band = next(each for each in bands if strength <= Fraction(each.up_to))
    income = band.rostov if name == "rostov" else band.sochi
    return Prospects(
        seat=number,
        scoring=name,
        band=(band.above, band.up_to),
        deals=band.deals,
        makes_six=band.makes_six,
        income_at_six=income.six,
        income_at_own_contract=income.own,
    )

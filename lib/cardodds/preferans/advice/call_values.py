"""The calls open to one player, each tried on the same deals."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardodds.cards import Hand
from cardodds.interval import Interval
from cardodds.notation import Displayed, Panel, data_frame
from cardodds.preferans.advice.settings import conditions
from cardodds.preferans.auction.rules import PASS, Calls

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class CallValues(Displayed):
    """What :func:`simulate_bid` and :func:`simulate_whist` find for one hand."""

    hand: Hand
    calls: Calls
    """What had been said, as it was given or assumed. ``calls.turn`` is the player's seat."""
    scoring: str
    deals: int
    """How many deals stand behind the figures."""
    rare: bool
    """Whether the study's players hardly ever make these calls, so that no deals fit them well."""
    whists: Mapping[str, Interval]
    """The player's mean whists after each call."""
    gain: Mapping[str, Interval]
    """What each call but a pass gains over passing, taken deal by deal."""

    @property
    def best(self) -> str:
        """The call with the highest mean. See ``gain`` for how sure that is."""
        return max(self.whists, key=lambda call: self.whists[call].value)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each call. A pass gains nothing over itself."""
        gains = {PASS: Interval(0.0, 0.0, 0.0), **self.gain}
        rows = {call: {"whists": mean, "gain": gains[call]} for call, mean in self.whists.items()}
        return data_frame("call", rows)

    def _panel(self) -> Panel:
        rows = [
            (call, f"{whists:+z.1f}", "" if call == PASS else f"{self.gain[call]:+z.1f}")
            for call, whists in self.whists.items()
        ]
        return Panel(
            f"{self.hand.with_signs()} in seat {self.calls.turn}: {self._verdict()}",
            rows,
            columns=("Call", "Whists", "Gain over a pass"),
            note=conditions(self.scoring, self.deals, self.calls, rare=self.rare),
        )

    def _verdict(self) -> str:
        if not self.gain:
            return "only a pass is tried"
        rival = max(self.gain, key=lambda call: self.gain[call].value)
        if round(self.gain[rival].low, 1) <= 0 <= round(self.gain[rival].high, 1):
            return f"too close to call between {rival} and pass"
        return f"{self.best} does best"

"""The strength of a ten-card hand, before the talon and in expectation of it.

S is the sum of Z over the four suits. E is the sum, over the ten kinds of talon, of the talon's
chance times the Z, Z+ or Z++ that each suit has after it. Rule 2 bids if E is above 6.5.
Source: Ilyichev and Zelenin, on the strength of a hand.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any

from cardodds.cards import PREFERANS, Hand, parse_hand, parse_holding
from cardodds.counting import hypergeometric
from cardodds.notation import Displayed, Panel, data_frame, number
from cardodds.preferans.scoring import scoring_name
from cardodds.preferans.suit import strength
from cardodds.preferans.talon import TALON, UNSEEN

# The card is built on this module's strengths, so it is imported when it is needed.
if TYPE_CHECKING:
    import pandas as pd

    from cardodds.preferans.auction import Bid, BookCall, Calls
    from cardodds.preferans.auction.histories import Said

THRESHOLD = Fraction(13, 2)
CALL_NAMES = {"bid": "Bid", "pass": "Pass", "misere": "Misère"}


@dataclass(frozen=True, repr=False)
class Advice(Displayed):
    """What :func:`advise` finds. Suits are in the order spades, clubs, diamonds, hearts.

    >>> advise("A987.AJ7.KQ.K").strength_by_suit
    (Fraction(9, 4), Fraction(17, 16), Fraction(1, 1), Fraction(0, 1))
    """

    hand: Hand
    """The ten cards, as they were read."""
    strength_by_suit: tuple[Fraction, ...]
    """Each suit's part in S."""
    expected_by_suit: tuple[Fraction, ...]
    """Each suit's part in E."""
    strength: Fraction
    """S, the strength in tricks before the talon."""
    expected_strength: Fraction
    """E, the mean strength with the talon."""
    bid: bool
    """The paper's call: whether E is above 6.5."""
    seat: int = 1
    """1, 2 or 3, in the order of speaking."""
    scoring: str = "rostov"
    to_beat: "Bid | None" = None
    """The rival's bid that stands, if any does."""
    calls: "Calls | None" = None
    """The auction so far, as it was given or assumed."""

    def __post_init__(self) -> None:
        from cardodds.preferans.auction import histories

        if self.calls is None:
            object.__setattr__(self, "calls", histories.situation(self.seat, self.to_beat, None))

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle of version 0.1.0 has only the first six fields."""
        vars(self).update(vars(Advice(**state)))

    @property
    def call(self) -> str:
        """The book's call: ``"bid"``, ``"pass"`` or ``"misere"``."""
        return self._by_the_book().call

    @property
    def reason(self) -> str:
        """Why the book makes that call."""
        return self._by_the_book().reason

    @property
    def limit(self) -> "Bid | None":
        """The highest bid to make or hold against a rival. None after a pass or a mere opening."""
        return self._by_the_book().limit

    def _by_the_book(self) -> "BookCall":
        from cardodds.preferans.auction.card import book_call

        return book_call(
            self.hand, seat=self.seat, scoring=self.scoring, to_beat=self.to_beat, calls=self.calls
        )

    def to_frame(self) -> "pd.DataFrame":
        """A row for each suit, with its holding and its parts in S and E."""
        parts = zip(self.hand.holdings, self.strength_by_suit, self.expected_by_suit, strict=True)
        rows = [{"holding": holding, "S": now, "E": later} for holding, now, later in parts]
        return data_frame("suit", dict(zip(map(str, PREFERANS.suits), rows, strict=True)))

    def _panel(self) -> Panel:
        above = "above" if self.bid else "not above"
        return Panel(
            situation(self),
            [
                ("The book's call", CALL_NAMES[self.call]),
                ("The paper's call", f"{'Bid' if self.bid else 'Pass'}: E is {above} 6.5"),
                ("S, before the talon", f"{number(self.strength)} tricks"),
                ("E, with the talon", f"{number(self.expected_strength)} tricks"),
            ],
            note=self.reason,
        )


def situation(advice: Advice) -> str:
    """What the advice is about, in a line.

    >>> situation(advise("A987.AJ7.KQ.K", seat=2, to_beat="6S"))
    '♠A987 ♣AJ7 ♦KQ ♥K in seat 2, over 6♠, with Rostov scoring'
    """
    over = f", over {advice.to_beat}" if advice.to_beat else ""
    scoring = advice.scoring.capitalize()
    return f"{advice.hand.with_signs()} in seat {advice.seat}{over}, with {scoring} scoring"


def how_far(advice: Advice) -> list[str]:
    """A sentence on what to say now and when to yield, if the call is to bid.

    >>> how_far(advise("A7.AKQJ9.K87.", seat=2, to_beat="6S"))
    ['Say 6♣, and stay in as far as 7♣.']
    """
    if advice.call != "bid" or advice.calls is None:
        return []
    word = advice.calls.legal()[1]
    say = 'Say "here"' if word == "here" else f"Say {word}"
    if advice.limit in (None, advice.calls.following(word).bid):
        return [f"{say}, and go no further."]
    return [f"{say}, and stay in as far as {advice.limit}."]


def hand_strength(hand: str | Hand, *, model: str = "coin") -> Fraction:
    """S, the sum of the strengths of a ten-card hand's four holdings.

    ``model`` weights the defenders' layouts, as in :func:`strength`.

    >>> hand_strength("A987.AJ7.KQ.K")
    Fraction(69, 16)
    """
    holdings = parse_hand(hand, PREFERANS).holdings
    return sum((strength(holding, model=model) for holding in holdings), Fraction(0))


def expected_strength(hand: str | Hand, *, model: str = "coin") -> Fraction:
    """E, the strength of a ten-card hand together with the talon, averaged over all talons.

    E counts twelve cards, so it can exceed ten; :func:`discard_cost` gives what the discard
    takes back. ``model`` weights the defenders' layouts, as in :func:`strength`.

    >>> expected_strength("A987.AJ7.KQ.K")
    Fraction(5917, 924)
    """
    return advise(hand, model=model).expected_strength


def advise(
    hand: str | Hand,
    *,
    model: str = "coin",
    seat: int | str | None = None,
    scoring: str = "rostov",
    to_beat: "str | Bid | None" = None,
    calls: "Said | None" = None,
) -> Advice:
    """The book's call for a ten-card hand, and beside it that of Ilyichev and Zelenin.

    ``.call`` follows the card made from the whole-deal study, for this ``scoring`` (``"rostov"``
    or ``"sochi"``). Give your ``seat`` (by default the first, or over 6♠ the second) and the bid
    ``to_beat``, or else all the ``calls`` so far, such as ``"6S pass"``. ``.bid`` is the paper's
    Rule 2, which looks at none of them: bid if E is above 6.5. ``model`` weights the layouts behind
    S and E, as in :func:`strength`, and so changes only the paper's call.

    >>> advice = advise("A987.AJ7.KQ.K")
    >>> advice.call, advice.bid
    ('bid', False)
    """
    from cardodds.preferans.auction import histories

    cards = parse_hand(hand, PREFERANS)
    now = tuple(strength(holding, model=model) for holding in cards.holdings)
    later = tuple(expected_part(holding, model=model) for holding in cards.holdings)
    expected = sum(later, Fraction(0))
    said = histories.situation(seat, to_beat, calls)
    assert said.turn
    table = said.turn, scoring_name(scoring), said.bid, said
    return Advice(cards, now, later, sum(now, Fraction(0)), expected, expected > THRESHOLD, *table)


def expected_part(holding: str, *, model: str = "coin") -> Fraction:
    """A suit's part in E: Z, Z+ and Z++, weighted by the chance that the talon brings them.

    >>> expected_part("K")
    Fraction(73, 231)
    """
    cards = parse_holding(holding, PREFERANS)
    terms = enumerate(talon_weights(len(cards)))
    return sum((chance * strength(cards, extra=n, model=model) for n, chance in terms), Fraction(0))


@cache
def talon_weights(length: int) -> tuple[Fraction, ...]:
    """The chances that a suit of this length gains no card, one and two, as far as it has room.

    >>> talon_weights(7)
    (Fraction(10, 11), Fraction(1, 11))
    """
    out = len(PREFERANS.ranks) - length
    return tuple(
        hypergeometric(extra, population=UNSEEN, marked=out, draws=TALON)
        for extra in range(min(TALON, out) + 1)
    )

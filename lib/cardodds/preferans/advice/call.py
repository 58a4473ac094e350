"""The book's call on ten cards, by the card, and beside it the call of Ilyichev and Zelenin."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from cardodds.cards import PREFERANS, Hand, parse_hand
from cardodds.notation import Displayed, Panel, data_frame, number
from cardodds.preferans.auction.book_calls import book_call
from cardodds.preferans.auction.card import CARDS
from cardodds.preferans.calls import Calls, Said, situation
from cardodds.preferans.counts import sure_tricks
from cardodds.preferans.hand import THRESHOLD, expected_part
from cardodds.preferans.suit import strength
from cardodds.preferans.terms import SEAT_NAMES, SEATS, Bid, scoring_name

if TYPE_CHECKING:
    import pandas as pd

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
    seat: int
    """1, 2 or 3, in the order of speaking."""
    scoring: str
    to_beat: Bid | None
    """The rival's bid that stands, if any does."""
    calls: Calls
    """The auction so far, as it was given or assumed."""
    call: str
    """The book's call: ``"bid"``, ``"pass"`` or ``"misere"``."""
    reason: str
    """Why the book makes that call."""
    limit: Bid | None
    """The highest bid to make or hold against a rival. None after a pass or a mere opening."""
    points_by_suit: tuple[int, ...]
    """Each suit's points on the card."""
    allowance_by_suit: tuple[int, ...]
    """What each adds to them for an all-pass. It is empty once somebody has bid."""

    def to_frame(self) -> "pd.DataFrame":
        """A row for each suit, with its holding and its parts in S and E."""
        parts = zip(self.hand.holdings, self.strength_by_suit, self.expected_by_suit, strict=True)
        rows = [{"holding": holding, "S": now, "E": later} for holding, now, later in parts]
        return data_frame("suit", dict(zip(map(str, PREFERANS.suits), rows, strict=True)))

    def _panel(self) -> Panel:
        above = "above" if self.bid else "not above"
        return Panel(
            headline(self),
            [
                ("The book's call", CALL_NAMES[self.call]),
                ("Points by suit", " + ".join(map(str, self.points_by_suit))),
                ("The paper's call", f"{'Bid' if self.bid else 'Pass'}: E is {above} 6.5"),
                ("S, before the talon", f"{number(self.strength)} tricks"),
                ("E, with the talon", f"{number(self.expected_strength)} tricks"),
            ],
            note=f"{self.reason}\n{assumed(self)}",
        )


def headline(advice: Advice) -> str:
    """What the advice is about, in a line.

    >>> headline(advise("A987.AJ7.KQ.K", seat=2, to_beat="6S"))
    '♠A987 ♣AJ7 ♦KQ ♥K in seat 2, over 6♠, with Rostov scoring'
    """
    over = f", over {advice.to_beat}" if advice.to_beat else ""
    scoring = advice.scoring.capitalize()
    return f"{advice.hand.with_signs()} in seat {advice.seat}{over}, with {scoring} scoring"


def assumed(advice: Advice) -> str:
    """The calls on which the advice rests.

    >>> assumed(advise("A987.AJ7.KQ.K", seat=2, to_beat="6C"))
    'Calls so far: first pass, you 6♠, third 6♣.'
    """
    names = dict(zip(SEATS, SEAT_NAMES, strict=True)) | {advice.seat: "you"}
    calls = ", ".join(f"{names[seat]} {word}" for seat, word in advice.calls.said)
    return f"Calls so far: {calls or 'none'}."


def working(advice: Advice) -> dict[str, tuple[int, ...]]:
    """What the card counts in each suit, under the headings that the card gives them."""
    card, holdings = CARDS[advice.scoring], advice.hand.holdings
    for_trumps = [0] * len(holdings)
    for_trumps[card.own_suit(holdings)] = card.for_trumps(holdings)
    meets_a_rival = advice.call == "bid" or (advice.call == "pass" and advice.to_beat)
    counts = {
        "Points": advice.points_by_suit,
        "All-pass": advice.allowance_by_suit,
        "Your suit": tuple(for_trumps) if meets_a_rival and any(for_trumps) else (),
        "Sure tricks": tuple(map(sure_tricks, holdings)),
    }
    return {name: each for name, each in counts.items() if each}


def how_far(advice: Advice) -> list[str]:
    """A sentence on what to say now and when to yield, if the call is to bid.

    >>> how_far(advise("A7.AKQJ9.K87.", seat=2, to_beat="6S"))
    ['Say 6♣, and stay in as far as 7♣.']
    """
    if advice.call != "bid":
        return []
    word = advice.calls.legal()[1]
    say = 'Say "here"' if word == "here" else f"Say {word}"
    if advice.limit in (None, advice.calls.following(word).bid):
        return [f"{say}, and go no further."]
    return [f"{say}, and stay in as far as {advice.limit}."]


def advise(
    hand: str | Hand,
    *,
    model: str = "coin",
    seat: int | str | None = None,
    scoring: str = "rostov",
    to_beat: str | Bid | None = None,
    calls: Said | None = None,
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
    cards = parse_hand(hand, PREFERANS)
    now = tuple(strength(holding, model=model) for holding in cards.holdings)
    later = tuple(expected_part(holding, model=model) for holding in cards.holdings)
    expected = sum(later, Fraction(0))
    said = situation(seat, to_beat, calls)
    assert said.turn
    by_the_book = book_call(cards, scoring=scoring, calls=said)
    card = CARDS[scoring_name(scoring)]
    return Advice(
        hand=cards,
        strength_by_suit=now,
        expected_by_suit=later,
        strength=sum(now, Fraction(0)),
        expected_strength=expected,
        bid=expected > THRESHOLD,
        seat=said.turn,
        scoring=scoring_name(scoring),
        to_beat=said.bid,
        calls=said,
        call=by_the_book.call,
        reason=by_the_book.reason,
        limit=by_the_book.limit,
        points_by_suit=by_the_book.by_suit,
        allowance_by_suit=() if said.bid else tuple(map(card.allowance, cards.holdings)),
    )

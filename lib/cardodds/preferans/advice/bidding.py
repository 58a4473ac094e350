"""Bid against pass, for one hand."""

from cardodds.cards import PREFERANS, Hand, parse_hand
from cardodds.preferans.advice.call_values import CallValues
from cardodds.preferans.advice.settings import Settings
from cardodds.preferans.auction.bids import Bid
from cardodds.preferans.auction.considered import check_considered
from cardodds.preferans.auction.histories import Said, situation
from cardodds.resources import Progress

DEALS = 2000


def simulate_bid(
    hand: str | Hand,
    *,
    seat: int | str | None = None,
    to_beat: str | Bid | None = None,
    calls: Said | None = None,
    scoring: str = "rostov",
    deals: int = DEALS,
    seed: int = 0,
    progress: Progress | None = None,
) -> CallValues:
    """What passing, bidding and, with a low hand, misère bring with these very ten cards.

    The other cards are dealt to fit the ``calls`` so far, such as ``"6S pass"``. Without them, the
    plainest auction is assumed in which ``seat`` has to speak over ``to_beat``. The default
    seat is the first, or over 6♠ the second.
    After the call, everyone follows the strategies of the whole-deal study, each seeing only his
    own cards, and the play is with open cards. ``progress`` is told the steps done and their total.

    >>> simulate_bid("AKQJ.AK7.AK7.", deals=50).best
    '6♠'
    """
    cards, said = parse_hand(hand, PREFERANS), situation(seat, to_beat, calls)
    settings = Settings.read(scoring, deals, seed, progress)
    check_considered(said)
    from cardodds.preferans.advice import payoffs

    return payoffs.compare(cards, said, settings, payoffs.of_bids)

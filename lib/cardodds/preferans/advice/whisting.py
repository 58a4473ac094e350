"""Whist against pass, for one defender's hand."""

from cardodds.cards import PREFERANS, Hand, parse_hand
from cardodds.errors import ImpossibleCondition, InputError
from cardodds.preferans.advice.call_values import CallValues
from cardodds.preferans.advice.settings import Settings
from cardodds.preferans.auction.bids import LADDER, MISERE, Bid, read_bid
from cardodds.preferans.auction.considered import check_considered
from cardodds.preferans.auction.histories import Said, agree, read_calls, won_by
from cardodds.preferans.auction.rules import WHIST, Calls
from cardodds.preferans.masks import HOLDINGS
from cardodds.preferans.study.findings import seat_number
from cardodds.preferans.suit import missing
from cardodds.resources import Progress

DEALS = 5000


def simulate_whist(
    hand: str | Hand,
    *,
    contract: str | Bid | None = None,
    seat: int | str | None = None,
    declarer: int | str | None = None,
    partner: str | None = None,
    calls: Said | None = None,
    scoring: str = "rostov",
    deals: int = DEALS,
    seed: int = 0,
    progress: Progress | None = None,
) -> CallValues:
    """What passing, whisting and, where it is allowed, half a whist bring against a contract.

    By default you are in the first seat and sit just after ``declarer``, so you speak first; given
    one of the two seats, the other follows from that. Nobody has bid against him. If the other
    defender speaks before you, ``partner`` is his call, by default ``"whist"``. For any other
    history give all the ``calls``, such as ``"6S 6C pass pass 6H whist"``.

    The other cards are dealt to fit the calls, and the rest is as in :func:`simulate_bid`.

    >>> simulate_whist("97.987.T87.J8", contract="6S", scoring="sochi", deals=200).best
    'pass'
    """
    cards = parse_hand(hand, PREFERANS)
    said = _situation(
        None if contract is None else read_bid(contract),
        None if seat is None else seat_number(seat),
        None if declarer is None else seat_number(declarer),
        partner,
        calls,
    )
    settings = Settings.read(scoring, deals, seed, progress)
    check_considered(said)
    _check_trumps_are_left(cards, said)
    from cardodds.preferans.advice import payoffs

    return payoffs.compare(cards, said, settings, payoffs.of_whisting)


def _check_trumps_are_left(cards: Hand, calls: Calls) -> None:
    from cardodds.preferans.auction.discards import MAY_BE_TRUMPS

    assert calls.contract
    held = dict(zip(map(str, PREFERANS.suits), cards.holdings, strict=True))
    trumps = held.get(calls.contract.strain)
    if trumps is not None and not MAY_BE_TRUMPS[HOLDINGS.index(missing(trumps))]:
        raise ImpossibleCondition(
            f"against these cards the study's players never say {calls}: declarer needs four "
            "trumps, or three with two top honours"
        )


def _situation(
    contract: Bid | None,
    seat: int | None,
    declarer: int | None,
    partner: str | None,
    calls: Said | None,
) -> Calls:
    if calls is None:
        return _uncontested(contract, seat, declarer, partner)
    if partner is not None:
        raise InputError("the calls already hold your partner's: give one or the other")
    said = read_calls(calls)
    if said.stage == "contract" and contract:
        said = said.after(contract)
    if said.stage != "whist":
        raise InputError(
            f"nobody is asked to whist after {said}: give the auction, the contract named "
            "and any defender's call before yours"
        )
    agree("the contract", contract, said.contract, said)
    agree("your seat", seat, said.turn, said)
    agree("declarer's seat", declarer, said.declarer, said)
    return said


def _uncontested(
    contract: Bid | None, seat: int | None, declarer: int | None, partner: str | None
) -> Calls:
    if contract is None:
        raise InputError("give the contract, such as 6S, or all the calls so far")
    if contract == MISERE:
        raise InputError("nobody whists a misère: it is always played")
    seat = seat or (declarer or 3) % 3 + 1
    declarer = declarer or (seat + 1) % 3 + 1
    if seat == declarer:
        raise InputError(f"seat {seat} cannot both declare and whist")
    said = won_by(declarer, LADDER[0]).after(contract)
    if said.turn != seat:
        return said.after(WHIST if partner is None else partner)
    if partner is not None:
        raise InputError(f"against seat {declarer}, seat {seat} speaks before his partner does")
    return said

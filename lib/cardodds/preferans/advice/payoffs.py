"""One player's whists on each of many deals, when the rest is left to the study's strategies."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import Hand
from cardodds.interval import Interval
from cardodds.preferans.advice.call_values import CallValues
from cardodds.preferans.advice.settings import Settings
from cardodds.preferans.advice.unseen import fitting_deals
from cardodds.preferans.auction import bids
from cardodds.preferans.auction.defence import first_share
from cardodds.preferans.auction.discards import MISERE, Masks, kept, playable
from cardodds.preferans.auction.rules import PASS, Calls
from cardodds.preferans.auction.settlement import settle
from cardodds.preferans.auction.strategy import Strategy, stored_strategy
from cardodds.preferans.masks import PACK, to_mask
from cardodds.preferans.play import STRAINS
from cardodds.preferans.scoring import TRICKS
from cardodds.preferans.solver.driver import solve_rows
from cardodds.simulation.estimate import estimate

Floats = NDArray[np.float64]
Payoffs = Callable[[Strategy, str, Masks, Calls], dict[str, Floats]]

STEP = 250


def compare(hand: Hand, calls: Calls, settings: Settings, payoffs: Payoffs) -> CallValues:
    """Try each call of the player whose turn it is, on the same deals."""
    assert calls.turn
    settings.progress(0, len(range(0, settings.deals, STEP)))
    strategy = stored_strategy(settings.scoring)
    deals, rare = fitting_deals(
        strategy, to_mask(hand), calls.turn, calls, settings.deals, (settings.seed,)
    )
    parts, starts = [], range(0, len(deals), STEP)
    for start in starts:
        parts.append(payoffs(strategy, settings.scoring, deals[start : start + STEP], calls))
        settings.progress(len(parts), len(starts))
    whists = {call: np.concatenate([part[call] for part in parts]) for call in parts[0]}
    means = {call: mean_of(each) for call, each in whists.items()}
    gain = {call: mean_of(each - whists[PASS]) for call, each in whists.items() if call != PASS}
    return CallValues(hand, calls, settings.scoring, len(deals), rare, means, gain)


def mean_of(whists: Floats) -> Interval:
    found = estimate(whists)
    return Interval(found.value, *found.interval())


def of_bids(strategy: Strategy, scoring: str, deals: Masks, calls: Calls) -> dict[str, Floats]:
    assert calls.turn
    hand = deals[:1, calls.turn - 1]
    low = playable(hand, np.zeros_like(hand))[0, MISERE]
    options = [call for call in strategy.chances(hand, calls) if low or call != str(bids.MISERE)]
    whists = strategy.whists(deals, [calls.following(call) for call in options])
    return dict(zip(options, whists[:, :, calls.turn - 1], strict=True))


def of_whisting(strategy: Strategy, scoring: str, deals: Masks, calls: Calls) -> dict[str, Floats]:
    assert calls.turn
    assert calls.declarer
    assert calls.contract
    strain = STRAINS.index(calls.contract.strain)
    _, first, second = np.roll(deals, 1 - calls.declarer, axis=1).T
    ten = kept(PACK ^ first ^ second, strain)
    tricks = declarer_tricks(ten, strain, deals, calls.declarer)
    share = first_share(ten, first, second, strain, TRICKS - tricks)
    return {
        call: sum(
            (
                chance * settled(end, scoring)[tricks, share, calls.turn - 1]
                for end, chance in endings(strategy, deals, calls.following(call))
            ),
            np.zeros(len(deals)),
        )
        for call in calls.legal()
    }


def declarer_tricks(
    ten: Masks | int, strain: int, deals: Masks, declarer: int, *, most: int = TRICKS
) -> Masks:
    """His tricks with these ten cards against the defenders of each deal. Seat 1 leads."""
    _, left, right = np.roll(deals, 1 - declarer, axis=1).T
    rows = np.column_stack(np.broadcast_arrays(ten, left, right, strain, (1 - declarer) % 3))
    return solve_rows(rows, guess=1 if strain == MISERE else 6, most=most)


def endings(strategy: Strategy, deals: Masks, calls: Calls) -> Iterator[tuple[Calls, Floats]]:
    """Each way that the whisting can end, with its chance on each deal."""
    if calls.turn is None:
        yield calls, np.ones(len(deals))
        return
    for call, chance in strategy.chances(deals[:, calls.turn - 1], calls).items():
        for end, later in endings(strategy, deals, calls.following(call)):
            yield end, chance * later


@lru_cache(1024)
def settled(end: Calls, scoring: str) -> Floats:
    """The whists of each seat, by declarer's tricks and those of the defender after him."""
    assert end.declarer
    table = np.zeros((TRICKS + 1, TRICKS + 1, 3))
    for own in range(TRICKS + 1):
        for first in range(TRICKS + 1 - own):
            # How the defenders' tricks fall matters only if both have whisted.
            if first and len(end.whisters) < 2:
                table[own, first] = table[own, 0]
            else:
                tricks = np.roll([own, first, TRICKS - own - first], end.declarer - 1)
                table[own, first] = settle(end, tricks.tolist(), scoring=scoring)[:3]
    return table

"""Choosing among all discards and contracts by *successive halving*, then valuing the chosen.

The candidates play the same deals, the better ones go on to more, and so on. The best of many
noisy means is too high (the *winner's curse*), so no deal of the race enters a reported figure.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cardodds.cards import Hand
from cardodds.interval import Interval
from cardodds.preferans.advice.discarding import Plan
from cardodds.preferans.advice.payoffs import Floats, declarer_tricks, endings, mean_of, settled
from cardodds.preferans.advice.settings import Settings
from cardodds.preferans.advice.unseen import fitting_deals
from cardodds.preferans.auction import bids
from cardodds.preferans.auction.bids import Bid, read_bid
from cardodds.preferans.auction.discards import DANGER, MISERE, Masks, suits_of
from cardodds.preferans.auction.rules import Calls
from cardodds.preferans.auction.strategy import stored_strategy
from cardodds.preferans.masks import to_hand, to_mask
from cardodds.preferans.play import STRAINS
from cardodds.preferans.study.choice import Candidate, every_candidate

ROUNDS = ((16, 40), (48, 14), (150, 8), (400, 8))
"""In each round, the new deals and how many candidates go on."""
MISERE_ROUNDS = ((48, 6), (100, 3), (300, 2))
PLANS, PLANS_A_CONTRACT = 6, 2
# A misère is dropped if even at one trick a failure it falls this many whists short of the list.
HOPELESS = 20
_RACE, _FRESH = range(2)


class _Field:
    """Deals that fit one auction, and what each contract pays on each for each number of tricks."""

    def __init__(self, twelve: int, calls: Calls, settings: Settings, use: int, count: int) -> None:
        assert calls.declarer
        self.calls, self.seat, self.scoring = calls, calls.declarer, settings.scoring
        self.strategy = stored_strategy(settings.scoring)
        key = settings.seed, use
        self.deals, self.rare = fitting_deals(self.strategy, twelve, self.seat, calls, count, key)
        self.contracts = [calls.contract] if calls.contract else list(map(read_bid, calls.legal()))
        self._pay: dict[Bid, Floats] = {}

    def tricks(self, candidate: Candidate, part: slice, most: int = 10) -> Masks:
        deals = self.deals[part]
        return declarer_tricks(candidate.kept, candidate.strain, deals, self.seat, most=most)

    def whists(self, contract: Bid, tricks: Masks) -> Floats:
        """Declarer's whists on the first deals, averaged over what the defenders may say."""
        if contract not in self._pay:
            named = self.calls if self.calls.contract else self.calls.following(str(contract))
            ways = [
                np.outer(chance, settled(end, self.scoring)[:, 0, self.seat - 1])
                for end, chance in endings(self.strategy, self.deals, named)
            ]
            self._pay[contract] = np.sum(ways, axis=0)
        return self._pay[contract][np.arange(len(tricks)), tricks]


@dataclass(frozen=True)
class _Entry:
    """A candidate at one contract, and its mean whists in the race."""

    merit: float
    candidate: Candidate
    contract: Bid
    calls: Calls


def best_plans(
    hand: Hand, auctions: Sequence[Calls], settings: Settings
) -> tuple[tuple[Plan, ...], int, bool]:
    """The best plans after any of these auctions, the fewest deals behind one, and ``rare``."""
    twelve, total = to_mask(hand), len(auctions) + PLANS
    settings.progress(0, total)
    leaders: list[_Entry] = []
    for done, calls in enumerate(auctions, 1):
        if calls.contract == bids.MISERE:
            leaders += _misere_race(twelve, calls, settings, leaders)
        else:
            field = _Field(twelve, calls, settings, _RACE, sum(new for new, _ in ROUNDS))
            leaders += _race(field, every_candidate(twelve), ROUNDS)
        leaders = _varied(leaders)
        settings.progress(done, total)
    fresh = {
        calls: _Field(twelve, calls, settings, _FRESH, settings.deals)
        for calls in dict.fromkeys(entry.calls for entry in leaders)
    }
    plans = _valued(twelve, leaders, fresh, lambda left: settings.progress(total - left, total))
    fields = fresh.values()
    return plans, min(len(each.deals) for each in fields), any(each.rare for each in fields)


def _race(
    field: _Field, candidates: Sequence[Candidate], rounds: Sequence[tuple[int, int]]
) -> list[_Entry]:
    """The survivors at each of their contracts, the best first."""
    strains = {contract.strain for contract in field.contracts}
    tricks = {each: np.zeros(0, np.int64) for each in candidates if STRAINS[each.strain] in strains}
    played, entries = 0, []
    for new, places in rounds:
        part, played = slice(played, played + new), played + new
        tricks = {each: np.append(tricks[each], field.tricks(each, part)) for each in tricks}
        entries = [
            _Entry(field.whists(contract, taken).mean(), each, contract, field.calls)
            for each, taken in tricks.items()
            for contract in field.contracts
            if contract.strain == STRAINS[each.strain]
        ]
        entries.sort(key=lambda entry: -entry.merit)
        ranked = list(dict.fromkeys(entry.candidate for entry in entries))
        tricks = {each: tricks[each] for each in ranked[:places]}
    return [entry for entry in entries if entry.candidate in tricks]


def _misere_race(
    twelve: int, calls: Calls, settings: Settings, rivals: Sequence[_Entry]
) -> list[_Entry]:
    """Counting a misère's tricks is slow, so discards are first sifted by whether it is clean."""
    field = _Field(twelve, calls, settings, _RACE, sum(new for new, _ in MISERE_ROUNDS))
    tens = sorted({each.kept for each in every_candidate(twelve)}, key=_danger)
    sifting = slice(MISERE_ROUNDS[0][0])
    hopes = {
        each: field.whists(bids.MISERE, field.tricks(each, sifting, most=1)).mean()
        for each in (Candidate(ten, MISERE) for ten in tens)
    }
    if rivals and max(hopes.values()) < rivals[-1].merit - HOPELESS:
        return []
    return _race(field, sorted(hopes, key=lambda each: -hopes[each])[:10], MISERE_ROUNDS)


def _danger(ten: int) -> tuple[int, int]:
    return int(DANGER[suits_of(np.array(ten))].sum()), ten


def _varied(entries: Sequence[_Entry]) -> list[_Entry]:
    """The best entries, but not too many at one contract."""
    seen: Counter[Bid] = Counter()
    chosen = []
    for entry in sorted(entries, key=lambda entry: -entry.merit):
        seen[entry.contract] += 1
        if seen[entry.contract] <= PLANS_A_CONTRACT:
            chosen.append(entry)
    return chosen[:PLANS]


def _valued(
    twelve: int, leaders: Sequence[_Entry], fresh: dict[Calls, _Field], left: Callable[[int], None]
) -> tuple[Plan, ...]:
    tricks: dict[Candidate, Masks] = {}
    plans: list[Plan] = []
    for entry in leaders:
        field, candidate, contract = fresh[entry.calls], entry.candidate, entry.contract
        if candidate not in tricks:
            tricks[candidate] = field.tricks(candidate, slice(None))
        taken = tricks[candidate]
        value, low, high = mean_of(field.whists(contract, taken))
        if plans:
            value = max(min(value, plans[-1].whists.value), low)
        made = float(np.mean(taken >= contract.level if contract.level else taken == 0))
        discard, level = to_hand(twelve ^ candidate.kept), contract.level or contract.strain
        plans.append(Plan(discard, contract.strain, level, Interval(value, low, high), made))
        left(len(leaders) - len(plans))
    return tuple(plans)

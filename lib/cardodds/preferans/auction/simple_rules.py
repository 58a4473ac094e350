"""Rules of bidding that a person can follow: what each earns, and the card that earns most.

A rule opens or not, goes on against a rival up to some rung of the ladder, or bids misère. Whatever
it says, both rivals keep to the strategy, and the strategy names the contract. If the strategy also
whists for it, so that only the bidding is compared, a rule's whists on a deal are then a sum: those
of passing, plus what being ready for each further rung adds. One walk of the tree finds the terms
for every rule at once.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from cardodds.preferans.arrays import (
    CARDS_TO_SHED,
    DANGER,
    GUARDED,
    HAS_ACE,
    LENGTH,
    Counts,
    Masks,
    Measures,
    own_suit,
    suits_of,
    tabulated,
    whist_count,
)
from cardodds.preferans.auction.card import (
    A_TRICK,
    ACES_FOR_SURE_TRICKS,
    GUARDED_TRUMP_WHISTS_FROM,
    LENGTH_AND_ACES,
    SHORTEST_OWN_SUIT,
    SPOTS,
    SURE_AGAINST_MISERE,
    SURE_TO_OPEN,
    TRUMPS_NEEDED,
    AuctionCard,
    whist_discount,
)
from cardodds.preferans.auction.deals import UNPLAYED, Sample
from cardodds.preferans.auction.strategy import Visit, visits
from cardodds.preferans.calls import Calls
from cardodds.preferans.counts import ONE_TRICK_OWED_FROM, aces_for_a_trick, entry
from cardodds.preferans.hand import THRESHOLD
from cardodds.preferans.terms import (
    HALF,
    LADDER,
    LADDER_STRAINS,
    LEVELS,
    MISERE,
    PASS,
    TALON,
    WHIST,
    Strain,
)
from cardodds.simulation.survey import Flags, Floats

OVER, OPENED = 0, 1
"""How a seat came into the auction: over a rival's bid, or by opening."""
_RUNGS_A_LEVEL = len(LADDER_STRAINS)

# A person can check for no danger at all, or for one card that is a step too high.
_DANGERS = (0, 3)
_WEIGHTS = ("ace", "king", "queen", "exposed", "low", "seven", "eight")
_FIRST_GUESS = AuctionCard(
    ace=7,
    king=3,
    exposed=2,
    low=2,
    opening=(),
    to_six=(),
    to_seven=(),
    misere=(),
    queen=1,
    seven=1,
    lengths=(-8, -1, 2, 0, -1, 2, 6),
    own_lengths=(-7, 0, 5),
)
_FREE_PLACES = {"lengths": range(len(_FIRST_GUESS.lengths)), "own_lengths": (0, 2)}
"""An own suit of four cards is the standard, and adds nothing."""
_FEWEST_WHISTS = 200
_MAKES = 2 / 3
"""The weakest hands that the points take to a level must make it so often."""
_LEAST_GAIN = 0.001
"""In whists a deal: a weight is not changed for less."""


@dataclass(frozen=True, eq=False)
class BidDecision:
    """One kind of decision: what going on, and then keeping to the strategy, gains over a pass."""

    kind: str
    """``"open"``, ``"overcall"`` or ``"go on"``."""
    rung: int
    before: int
    """The rung of the seat's previous bid, if it has made one."""
    numbers: Counts
    reach: Floats
    gain: Floats


@dataclass(frozen=True, eq=False)
class BiddingValues:
    """A line for each deal, in whists."""

    passing: Floats
    misere: Floats
    """What misère gains over a pass, wherever it may be bid."""
    rungs: Floats
    """By whether the seat opened, what being ready to bid each rung adds to stopping below it."""
    steps: list[BidDecision]

    def earned(self, opens: Flags, limit: Counts, misere: Flags) -> Floats:
        """``limit`` is the highest rung to bid against a rival."""
        ready = np.arange(len(LADDER)) <= np.maximum(limit, 0)[:, None]
        over, opened = (self.rungs * ready[:, None]).sum(axis=2).T
        return np.asarray(self.passing + np.where(misere, self.misere, over + opens * opened))


def bidding_values(root: Visit, seat: int) -> BiddingValues:
    count = len(root.reach)
    found = BiddingValues(np.zeros(count), np.zeros(count), np.zeros((count, 2, len(LADDER))), [])
    _follow(found, root, seat, None)
    return found


def _follow(found: BiddingValues, visit: Visit, seat: int, last: tuple[int, int] | None) -> None:
    """``last`` is whether the seat opened, and the rung of its latest bid."""
    calls, numbers = visit.calls, visit.numbers
    if calls.stage == "auction" and calls.turn != seat:
        for call, chances in visit.chances.items():
            if chances.any():
                _follow(found, visit.after(call, chances), seat, last)
        return
    stopping = visit.whists(seat, PASS if calls.stage == "auction" else None)
    if last is None:
        found.passing[numbers] += visit.reach * stopping
    else:
        found.rungs[numbers, last[0], last[1]] += visit.reach * stopping
    if str(MISERE) in visit.children:
        found.misere[numbers] += visit.reach * (visit.whists(seat, str(MISERE)) - stopping)
    if calls.stage == "auction" and visit.going_on:
        opened = last[0] if last else OVER if calls.bid else OPENED
        found.rungs[numbers, opened, visit.rung] -= visit.reach * stopping
        kind = "go on" if last else "overcall" if calls.bid else "open"
        gain = visit.whists(seat, visit.going_on) - stopping
        found.steps.append(
            BidDecision(kind, visit.rung, last[1] if last else 0, numbers, visit.reach, gain)
        )
        _follow(found, visit.after(visit.going_on), seat, (opened, visit.rung))


class Rule(NamedTuple):
    """What a rule does with each hand, as ``BiddingValues.earned`` takes it."""

    opens: Flags
    limit: Counts
    misere: Flags


def _up_to(level: Counts, hands: Measures) -> Counts:
    """The rung of so many tricks in the hand's own suit, which is negative below six."""
    return np.asarray(_RUNGS_A_LEVEL * (level - 6) + hands.suit)


def _without_misere(opens: Flags, level: Counts, hands: Measures) -> Rule:
    return Rule(opens, _up_to(level, hands), np.zeros_like(opens))


def papers_rule(hands: Measures) -> Rule:
    """Bid if E is above 6.5. The paper does not say how far, so: a level for each further trick."""
    level = np.ceil(hands.e - float(THRESHOLD) - 1e-9).astype(np.int64) + 5
    return _without_misere(level >= 6, level, hands)


def sure_tricks_rule(hands: Measures) -> Rule:
    return _without_misere(hands.sure >= 6, hands.sure, hands)


def threshold_rule(hands: Measures, thresholds: Sequence[int]) -> Rule:
    """Open above the threshold, in tenths, for the number of exposed suits; go on as the paper."""
    opens = hands.reckoned > np.array(thresholds)[hands.exposed]
    return papers_rule(hands)._replace(opens=opens)


def card_rule(card: AuctionCard, hands: Measures, seat: int) -> Rule:
    count, to_open = _counts(card, hands)
    trumps = _trumps(hands)
    level = _trusted(hands)
    for each in LEVELS:
        allowed = (count >= card.needed(each, seat)) & (trumps >= TRUMPS_NEEDED[each])
        level = np.maximum(level, each * allowed)
    limit = _up_to(level, replace(hands, suit=own_suit(hands.holdings, _points(card))))
    without_trumps = (trumps == 3) & HAS_ACE[hands.holdings].all(axis=1)
    sure_rung = _RUNGS_A_LEVEL * (hands.sure - 6) + Strain.NOTRUMP
    limit = np.where(without_trumps, np.maximum(limit, sure_rung), limit)
    opens = (to_open >= card.opening[seat - 1]) | (hands.sure >= SURE_TO_OPEN)
    return Rule(opens, limit, _bids_misere(hands, card.misere[seat - 1]))


def _trumps(hands: Measures) -> Counts:
    return np.asarray(LENGTH[hands.holdings].max(axis=1))


def _aces(hands: Measures) -> Counts:
    return np.asarray(HAS_ACE[hands.holdings].sum(axis=1))


def _trusted(hands: Measures) -> Counts:
    aces_needed = tabulated(lambda holding: ACES_FOR_SURE_TRICKS.get(len(holding), 0))
    own = hands.holdings[np.arange(len(hands.suit)), hands.suit]
    return np.asarray(hands.sure - (_aces(hands) < aces_needed[own]))


def _bids_misere(hands: Measures, most_danger: int) -> Flags:
    safe = DANGER[hands.holdings].sum(axis=1) == 0
    curable = (hands.danger <= most_danger) & (CARDS_TO_SHED[hands.holdings].sum(axis=1) <= TALON)
    return np.asarray(safe | curable & (hands.sure < SURE_AGAINST_MISERE))


def _points(card: AuctionCard) -> Counts:
    return tabulated(lambda holding: card.points(*entry(holding)))


def _counts(card: AuctionCard, hands: Measures) -> tuple[Counts, Counts]:
    """The points against a rival, and those for opening."""
    count = _points(card)[hands.holdings].sum(axis=1)
    for_length = np.take(card.own_lengths, _trumps(hands) - SHORTEST_OWN_SUIT, mode="clip")
    to_open = count + tabulated(card.allowance)[hands.holdings].sum(axis=1)
    lacks_control = _trumps(hands) + _aces(hands) < LENGTH_AND_ACES
    return count + for_length - A_TRICK * lacks_control, to_open


def card_whists(card: AuctionCard, hands: Masks, calls: Calls) -> Flags:
    """``card.book_whist`` for many hands."""
    assert calls.contract
    needed = card.to_whist(calls.contract.level, spot_of(calls))
    count = whist_count(hands, calls.contract.code) - whist_discount(calls)
    whists = count >= (np.inf if needed is None else needed)
    return np.asarray(whists | _holds_the_trick(hands, calls))


def spot_of(calls: Calls) -> str:
    return SPOTS[tuple(word for _, word in calls.whisting)]


def _holds_the_trick(hands: Masks, calls: Calls) -> Flags:
    assert calls.contract
    level, strain, suits = calls.contract.level, calls.contract.code, suits_of(hands)
    if level < ONE_TRICK_OWED_FROM:
        return np.zeros(len(hands), bool)
    if strain == Strain.NOTRUMP:
        return np.asarray(HAS_ACE[suits].sum(axis=1) >= aces_for_a_trick(calls))
    honours = GUARDED if level >= GUARDED_TRUMP_WHISTS_FROM else HAS_ACE
    return np.asarray(honours[suits[:, strain]] > 0)


def by_the_card(card: AuctionCard, root: Visit, hands: Masks, seat: int) -> Floats:
    """What a seat earns on each deal if it both bids and whists by the card."""
    rule, earned = card_rule(card, Measures.of(hands), seat), np.zeros(len(hands))

    def choices(visit: Visit) -> Mapping[str, Any]:
        calls, numbers = visit.calls, visit.numbers
        if calls.turn != seat or calls.stage == "contract":
            return visit.chances
        if calls.stage == "whist":
            whists = card_whists(card, hands[numbers], calls)
            return {WHIST: whists, HALF if HALF in visit.children else PASS: ~whists}
        misere = rule.misere[numbers] & (str(MISERE) in visit.children)
        if not visit.going_on:
            return {PASS: np.ones_like(misere)}
        bids = ~misere & (rule.limit[numbers] >= visit.rung if calls.bid else rule.opens[numbers])
        return {str(MISERE): misere, visit.going_on: bids, PASS: ~misere & ~bids}

    def follow(visit: Visit) -> None:
        if visit.calls.turn is None or visit.calls.declarer == seat:
            earned[visit.numbers] += visit.reach * visit.whists(seat)
            return
        for call, chances in choices(visit).items():
            if chances.any():
                follow(visit.after(call, chances))

    follow(root)
    return earned


class Whists(NamedTuple):
    """A line for each time that a defender is asked to whist, at one level and in one spot."""

    points: Counts
    gain: Floats
    """What a whist gains over half a whist or, where that is not allowed, over a pass."""
    chance: Floats
    """That the strategy whists."""
    reach: Floats
    deal: Counts
    holds_the_trick: Flags
    has_trumps: Flags
    """Whether the contract is in a suit."""


def whist_decisions(root: Visit, hands: Masks) -> dict[tuple[int, str], Whists]:
    """By level and spot, when all keep to the strategy."""
    lines: dict[tuple[int, str], list[Whists]] = defaultdict(list)
    for visit in visits(root):
        calls = visit.calls
        if calls.stage == "whist" and calls.contract and calls.turn:
            own, strain = hands[visit.numbers, calls.turn - 1], calls.contract.code
            # Half a whist is always better than a pass.
            instead = visit.whists(calls.turn, HALF if HALF in visit.children else PASS)
            line = Whists(
                whist_count(own, strain) - whist_discount(calls),
                visit.whists(calls.turn, WHIST) - instead,
                visit.chances[WHIST].astype(float),
                visit.reach,
                visit.numbers,
                _holds_the_trick(own, calls),
                np.full(len(own), strain != Strain.NOTRUMP),
            )
            lines[calls.contract.level, spot_of(calls)].append(line)
    return {
        key: Whists(*map(np.concatenate, zip(*lines[key], strict=True))) for key in sorted(lines)
    }


def fit_auction_card(
    seats: Sequence[tuple[Measures, BiddingValues]],
    sample: Sample,
    whists: Mapping[tuple[int, str], Whists],
) -> AuctionCard:
    """Change one weight at a time by a point, refitting the thresholds, while that earns more."""
    danger = max(_DANGERS, key=lambda most: sum(_misere_gain(*seat, most) for seat in seats))
    parts = [_Parts(*seat, danger, sample.tricks[:, place]) for place, seat in enumerate(seats)]
    most, card = _with_thresholds(_FIRST_GUESS, parts)
    before = None
    while card != before:
        before = card
        for change in _changes():
            earned, near = _with_thresholds(change(card), parts)
            if earned > most + _LEAST_GAIN * len(sample.hands):
                most, card = earned, near
    by_spot = [_to_whist(whists, spot) for spot in SPOTS.values()]
    whisting = tuple(zip(*by_spot, strict=True))
    return replace(card, higher=_higher(card, parts[-1]), whisting=whisting)


def _changes() -> list[Callable[[AuctionCard], AuctionCard]]:
    def weight(name: str, step: int, card: AuctionCard) -> AuctionCard:
        return replace(card, **{name: getattr(card, name) + step})

    def by_length(name: str, place: int, step: int, card: AuctionCard) -> AuctionCard:
        points = list(getattr(card, name))
        points[place] += step
        return replace(card, **{name: tuple(points)})  # type: ignore[arg-type]

    changes = [partial(weight, *each) for each in product(_WEIGHTS, (-1, 1))]
    for name, places in _FREE_PLACES.items():
        changes += [partial(by_length, name, *each) for each in product(places, (-1, 1))]
    return list(changes)


def _misere_gain(hands: Measures, values: BiddingValues, most_danger: int) -> float:
    return float(values.misere[_bids_misere(hands, most_danger)].sum())


def _to_whist(whists: Mapping[tuple[int, str], Whists], spot: str) -> list[int | None]:
    """The least count at each level. Where the spot is too seldom met, the level below gives it.

    It is never 0: a whist on nothing gains next to nothing, and leans on a partner's habits.
    """
    counts: list[int | None] = []
    for level in LEVELS:
        found = whists.get((level, spot))
        if found is None or found.holds_the_trick.all():
            counts.append(None)
        elif counts and found.reach.sum() < _FEWEST_WHISTS:
            counts.append(counts[-1])
        else:
            rest = ~found.holds_the_trick
            least = max(_least(found.points[rest], (found.gain * found.reach)[rest]), 1)
            counts.append(least if least <= found.points[rest].max() else None)
    return counts


def _higher(card: AuctionCard, last_seat: "_Parts") -> tuple[int, ...]:
    """Auctions above seven are too few to fit to, so these go only by what a hand can make."""
    count, needed = _counts(card, last_seat.hands)[0], [max(card.to_seven)]
    for level in LEVELS[2:]:
        needed.append(max(last_seat.least_to_make(level, count), needed[-1]))
    return tuple(needed[1:])


class _Parts:
    """One seat's gains from opening, and from being ready for six and for seven in its own suit."""

    def __init__(self, hands: Measures, values: BiddingValues, danger: int, tricks: Counts) -> None:
        self.hands, self.danger = hands, danger
        self.trumps, self.trusted = _trumps(hands), _trusted(hands)
        in_own_suit = tricks[np.arange(len(tricks)), hands.suit]
        self.tricks = np.where(in_own_suit == UNPLAYED, 0, in_own_suit)
        upto = values.rungs.cumsum(axis=2) * ~_bids_misere(hands, self.danger)[:, None, None]
        levels = np.maximum(np.arange(5, 8), self.trusted[:, None])
        rungs = np.maximum(hands.suit[:, None] + _RUNGS_A_LEVEL * (levels - 6), 0)
        self.by_level = np.take_along_axis(upto, rungs[:, None], axis=2)
        """With points for no level, for six and for seven. Sure tricks may go further."""
        self.gains = np.diff(self.by_level.sum(axis=1), axis=1).T

    def least_to_make(self, level: int, count: Counts) -> int:
        """With open cards and the hand's own suit as trumps, be that short or long."""
        asked = (self.trumps >= TRUMPS_NEEDED[level]) & (self.trusted < level)
        kinds = [asked & (self.trumps == 3), asked & (self.trumps == 4), asked & (self.trumps > 4)]
        surplus: Floats = np.where(self.tricks >= level, 1 - _MAKES, -_MAKES)
        return max((_least(count[kind], surplus[kind]) for kind in kinds if kind.any()), default=0)


def _with_thresholds(card: AuctionCard, parts: Sequence[_Parts]) -> tuple[float, AuctionCard]:
    earned, *thresholds = zip(*(_thresholds(card, seat) for seat in parts), strict=True)
    names = dict(zip(("opening", "to_six", "to_seven"), thresholds, strict=True))
    return sum(earned), replace(card, **names, misere=tuple(seat.danger for seat in parts))  # type: ignore[arg-type]


def _thresholds(card: AuctionCard, seat: _Parts) -> tuple[float, int, int, int]:
    count, to_open = _counts(card, seat.hands)
    six = max(_least(count, seat.gains[0]), seat.least_to_make(6, count))
    seven = max(_least(count, seat.gains[1]), seat.least_to_make(7, count), six)
    chosen = seat.by_level[np.arange(len(count)), :, (count >= six) * 1 + (count >= seven)]
    free = seat.hands.sure < SURE_TO_OPEN
    opening = _least(to_open[free], chosen[free, OPENED])
    earned = chosen[:, OVER].sum() + chosen[~free | (to_open >= opening), OPENED].sum()
    return float(earned), opening, six, seven


def _least(counts: Counts, gains: Floats) -> int:
    """The count from which on the gains add up to most."""
    lowest = int(counts.min())
    from_here = np.append(np.bincount(counts - lowest, gains)[::-1].cumsum()[::-1], 0)
    return lowest + int(from_here.argmax())

"""The price, in prize money, of calling an all-in.

With fold, win, lose and split the caller's equity after each outcome, by any of the models, and t
the chance of a split pot, calling is as good as folding when the chance of winning is

    (fold - lose - t (split - lose)) / (win - lose).
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING

from cardodds.errors import InputError, LimitError, whole_number
from cardodds.notation import Displayed, Panel, data_frame, number, percent
from cardodds.poker.amounts import (
    Amount,
    listed,
    read_amount,
    read_bet,
    read_names,
    read_prizes,
    read_stacks,
)
from cardodds.poker.bets import check_one_bet_suits
from cardodds.poker.equity import equities
from cardodds.poker.models import find_model
from cardodds.poker.models.limits import NOISE

if TYPE_CHECKING:
    import pandas as pd

# A floating-point difference below this part of the equity has lost half its digits.
DOUBTFUL = Fraction(1, 10**6)

OUTCOMES = {"fold": "a fold", "win": "a win", "lose": "a loss", "split": "a split pot"}


@dataclass(frozen=True, repr=False)
class AllIn(Displayed):
    """A decision to call an all-in, as :func:`all_in` prices it.

    ``fold``, ``win``, ``lose`` and ``split`` are the caller's equity after each outcome.

    ``bubble_factor`` is the equity risked for each chip risked, over the equity gained for each
    chip gained, both measured from folding. It is 1 if the winner takes all, and with nothing
    posted it is ``(fold - lose) / (win - fold)``. It is ``math.inf`` if winning gains nothing.

    ``needed`` is the chance of winning outright at which calling is as good as folding. It is not
    clipped: above ``1 - tie`` no hand can call, and below 0 the split pots alone pay for the call.

    >>> all_in([1000, 1000], [100], caller=0, shover=1)
    Calling an all-in
    equity after a fold       50
    equity after a win        100
    equity after a loss       0
    equity after a split pot  50
    bubble factor             1
    win probability needed    50.00%
    """

    fold: float | Fraction
    win: float | Fraction
    lose: float | Fraction
    split: float | Fraction
    bubble_factor: float | Fraction
    needed: float | Fraction

    def to_frame(self) -> "pd.DataFrame":
        """A row for each figure."""
        return data_frame("figure", {name: {"value": value} for name, value in vars(self).items()})

    def _panel(self) -> Panel:
        rows = [[f"equity after {end}", number(getattr(self, k))] for k, end in OUTCOMES.items()]
        factor = "infinite" if self.bubble_factor == inf else number(self.bubble_factor)
        rows += [["bubble factor", factor], ["win probability needed", percent(self.needed)]]
        return Panel("Calling an all-in", rows)


def all_in(
    stacks: Iterable[Amount],
    prizes: Iterable[Amount],
    *,
    caller: int,
    shover: int,
    tie: Amount = 0,
    posted: Iterable[Amount] | None = None,
    model: str = "harville",
    bet: Amount | None = None,
    exact: bool = False,
    names: Iterable[str] | None = None,
) -> AllIn:
    """Price a call when ``shover`` has bet every chip and all but ``caller`` have folded.

    ``caller`` and ``shover`` index the stacks, from 0. ``tie`` is the chance of a split pot, which
    is valued by the stacks that it leaves. ``posted`` lists the chips that each player already has
    in the pot, counted within that player's stack. Nobody wins more from a rival than his or her
    own stack. A player who busts here finishes above those who were already out. The other
    arguments are as in :func:`equities`.

    In a satellite, where the prizes are equal, winning may gain next to nothing: the bubble factor
    is then huge, or infinite if no gain can be told from rounding, and ``needed`` approaches
    ``1 - tie``. If winning is no better than losing, as when everyone left is sure of the same
    prize, no chance breaks even and ``InputError`` says so.

    >>> call = all_in([1000] * 4, [50, 30, 20], caller=0, shover=1, exact=True)
    >>> call.bubble_factor, call.needed
    (Fraction(15, 8), Fraction(15, 23))
    """
    called = read_names(names)
    chips = read_stacks(stacks, names=called)
    who = [name.strip() or f"player {n}" for n, name in enumerate(called or [""] * len(chips), 1)]
    caller = whole_number("caller", caller, most=len(chips) - 1)
    shover = whole_number("shover", shover, most=len(chips) - 1)
    split_chance = read_amount(tie, "the chance of a tie")
    if split_chance > 1:
        raise InputError(f"the chance of a tie must be from 0 to 1, not {tie}")
    pot = _read_posted(posted, who)
    _check_hand(chips, pot, caller, shover, who)
    outcomes = _outcomes(chips, pot, caller, shover)

    # Those already out have had their prizes, so whoever busts now takes the next one up.
    seats = [player for player, stack in enumerate(chips) if stack]
    money = read_prizes(prizes, players=len(seats))
    chosen, size = find_model(model), read_bet(1 if bet is None else bet)
    if chosen.counts_bets:
        check_one_bet_suits(outcomes, size, exact=exact)

    def price(*, exact: bool) -> list[Fraction]:
        values = []
        for outcome, after in zip(OUTCOMES.values(), outcomes, strict=True):
            table, labels = [after[seat] for seat in seats], [who[seat] for seat in seats]
            try:
                row = equities(table, money, model=chosen.name, bet=size, exact=exact, names=labels)
            except InputError as error:
                if table == [chips[seat] for seat in seats]:
                    raise
                # The message may quote stacks that the user never gave.
                raise type(error)(f"after {outcome}: {error}") from None
            values.append(Fraction(row[seats.index(caller)]))
        return values

    fold, win, lose, split = price(exact=exact)
    noise = 0 if exact else NOISE * win
    if not exact and min(abs(win - fold), abs(fold - lose)) <= DOUBTFUL * win:
        with suppress(LimitError):
            (fold, win, lose, split), noise = price(exact=True), 0
    if win - lose <= noise:
        raise InputError(
            f"winning pays {who[caller]} no more than losing at these prizes, "
            "so the call has no break-even chance"
        )

    if_fold, if_win, if_lose, _ = (after[caller] for after in outcomes)
    pot_odds = (if_win - if_fold) / (if_fold - if_lose)
    kind = Fraction if exact else float
    return AllIn(
        fold=kind(fold),
        win=kind(win),
        lose=kind(lose),
        split=kind(split),
        bubble_factor=kind(pot_odds * (fold - lose) / (win - fold)) if win - fold > noise else inf,
        needed=kind((fold - lose - split_chance * (split - lose)) / (win - lose)),
    )


def _read_posted(posted: Iterable[Amount] | None, who: Sequence[str]) -> list[Fraction]:
    if posted is None:
        return [Fraction(0)] * len(who)
    amounts = listed(posted, "posted amounts")
    if len(amounts) != len(who):
        raise InputError(f"posted must have one amount for each of the {len(who):,} players")
    return [
        read_amount(amount, f"the amount posted by {name}")
        for amount, name in zip(amounts, who, strict=True)
    ]


def _check_hand(
    stacks: Sequence[Fraction],
    posted: Sequence[Fraction],
    caller: int,
    shover: int,
    who: Sequence[str],
) -> None:
    """Refuse a position in which the caller has no decision, or a third player has not folded."""
    if caller == shover:
        raise InputError(f"{who[caller]} cannot be both the caller and the shover")
    for player in (caller, shover):
        if not stacks[player]:
            raise InputError(f"{who[player]} has no chips to play with")
    for player, (stack, amount) in enumerate(zip(stacks, posted, strict=True)):
        if amount and amount > stack:
            raise InputError(f"{who[player]} has posted more than the stack, which must include it")
        if player == shover or not amount:
            continue
        if amount == stack:
            raise InputError(f"{who[player]} has posted every chip, and so cannot fold")
        if amount >= stacks[shover]:
            raise InputError(
                f"{who[player]} has already matched the all-in of {who[shover]}, "
                "and so has nothing to call or to fold to"
            )


def _outcomes(
    stacks: Sequence[Fraction], posted: Sequence[Fraction], caller: int, shover: int
) -> list[list[Fraction]]:
    """Everyone's chips after a fold, a win, a loss and a split pot."""
    stake = min(stacks[caller], stacks[shover])
    # What a folded player put in beyond the caller's stack is a side pot, and the shover's.
    live = {player: amount for player, amount in enumerate(posted) if amount}
    dead = sum(min(amount, stake) for i, amount in live.items() if i not in (caller, shover))
    pot = 2 * stake + dead
    behind = [stack - live[i] if i in live else stack for i, stack in enumerate(stacks)]
    between_them = behind[caller] + behind[shover] + sum(live.values())
    uncalled = stacks[caller] - stake
    tables = []
    for kept in (behind[caller], uncalled + pot, uncalled, uncalled + pot / 2):
        after = list(behind)
        after[caller], after[shover] = kept, between_them - kept
        tables.append(after)
    return tables

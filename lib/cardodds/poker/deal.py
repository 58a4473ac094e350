"""A deal: equities turned into whole cents that add up to the money on the table."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import floor

from cardodds.errors import InputError, LimitError
from cardodds.poker.amounts import Amount, read_amount, read_names, read_prizes, read_stacks
from cardodds.poker.equity import equities
from cardodds.poker.models.limits import NOISE

# Past this, floating point no longer resolves a cent.
MAX_FLOAT_POOL = 10**9


def deal(
    stacks: Iterable[Amount],
    prizes: Iterable[Amount],
    *,
    model: str = "harville",
    leave: Amount = 0,
    bet: Amount | None = None,
    names: Iterable[str] | None = None,
) -> list[Decimal]:
    """What each player is paid in a deal, to the cent, in the order of the stacks.

    The amounts add up exactly to the prizes still in play, less ``leave``, a sum that comes off
    first prize and is left to play for. It may not take first prize below second. The prizes and
    ``leave`` must be whole cents. The other arguments are as in :func:`equities`.

    Each equity is rounded down, and the spare cents go to the largest remainders, the earlier
    player first in a tie. A close decision is made in exact fractions. Where the model cannot give
    those, remainders within 2e-12 of the largest equity count as tied, and a pool of more than
    1,000,000,000 raises ``LimitError``.

    >>> deal([1, 1, 1], [50, 30, 20])
    [Decimal('33.34'), Decimal('33.33'), Decimal('33.33')]
    >>> [str(amount) for amount in deal([3000, 3000, 1500], [250, 150, 100], leave=50)]
    ['158.34', '158.33', '133.33']
    """
    called, size = read_names(names), 1 if bet is None else bet
    chips = read_stacks(stacks, names=called)
    money = _prizes_to_share(read_prizes(prizes, players=len(chips)), leave)
    pool = int(100 * sum(filter(None, money)))
    price = partial(equities, chips, money, model=model, bet=size, names=called)

    def exactly() -> tuple[list[Fraction], Fraction]:
        return [100 * Fraction(value) for value in price(exact=True)], Fraction(0)

    if pool > 100 * MAX_FLOAT_POOL:
        try:
            shares, noise = exactly()
        except LimitError:
            raise LimitError(
                f"a deal to the cent stops at a pool of {MAX_FLOAT_POOL:,} unless the table "
                "is small enough for exact fractions; give the prizes in a larger unit"
            ) from None
    else:
        shares = _in_cents(price(exact=False), chips, pool)
        noise = NOISE * max(shares)
        if len({chips[player] for player in _borderline(shares, pool, noise)}) > 1:
            with suppress(LimitError):
                shares, noise = exactly()
    return [_decimal(cents) for cents in _round(shares, pool, noise)]


def _prizes_to_share(prizes: Sequence[Fraction], leave: Amount) -> list[Fraction]:
    for place, prize in enumerate(prizes, 1):
        _check_cents(prize, f"the prize for place {place}")
    kept = read_amount(leave, "the sum left to play for")
    _check_cents(kept, "the sum left to play for")
    most = max(prizes[0] - sum(prizes[1:2]), Fraction(0))
    if kept > most:
        raise InputError(
            f"leaving {_decimal(int(100 * kept)):,} to play for would take first prize below "
            f"{'second' if len(prizes) > 1 else 'nothing'}; "
            f"at most {_decimal(int(100 * most)):,} can be left"
        )
    return [prizes[0] - kept, *prizes[1:]]


def _check_cents(amount: Fraction, name: str) -> None:
    if 100 % amount.denominator:
        raise InputError(f"{name} must be a whole number of cents, not {float(amount)}")


def _in_cents(
    values: Sequence[float | Fraction], stacks: Sequence[Fraction], pool: int
) -> list[Fraction]:
    """Floating-point equities, made equal for equal stacks and scaled to add up to the pool."""
    by_stack = dict(zip(stacks, values, strict=True))
    levelled = [Fraction(by_stack[stack]) for stack in stacks]
    scale = pool / sum(levelled, Fraction(0)) if pool else Fraction(0)
    return [value * scale for value in levelled]


def _borderline(shares: Sequence[Fraction], pool: int, noise: Fraction) -> list[int]:
    """The players whose remainders are within ``noise`` of the last that earns a spare cent."""
    spare = pool - sum(map(floor, shares))
    if not spare:
        return []
    remainders = [share % 1 for share in shares]
    last = sorted(remainders)[-spare]
    return [player for player, rest in enumerate(remainders) if abs(rest - last) <= noise]


def _round(shares: Sequence[Fraction], pool: int, noise: Fraction) -> list[int]:
    cents = [floor(share) for share in shares]
    remainders = [share % 1 for share in shares]
    tied = _borderline(shares, pool, noise)
    for player in tied:
        remainders[player] = remainders[tied[0]]
    # The sort is stable, reversed or not, so the earlier player wins a tie.
    queue = sorted(range(len(shares)), key=remainders.__getitem__, reverse=True)
    for player in queue[: pool - sum(cents)]:
        cents[player] += 1
    return cents


def _decimal(cents: int) -> Decimal:
    # From text, because Decimal arithmetic rounds to the caller's precision.
    return Decimal(f"{cents}e-2")

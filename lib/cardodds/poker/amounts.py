"""Checking stacks and prizes, and reading them as exact numbers."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Rational, Real
from typing import Any, TypeVar

from cardodds.errors import InputError, LimitError, sequence

Amount = int | float | Fraction | Decimal

# A model works in whichever of the two it is given.
Number = TypeVar("Number", float, Fraction)

MAX_PLAYERS = 100_000

# Within these, no sum or ratio of amounts leaves the range of a float.
SMALLEST, LARGEST = Fraction(1, 10**100), 10**100


def read_names(names: Iterable[str] | None) -> list[str] | None:
    """The players' names as a list, if there are any."""
    return None if names is None else [str(name) for name in listed(names, "names", "strings")]


def stack_label(seat: int, names: Sequence[str] | None) -> str:
    """What an error calls a stack. A player without a name is counted from 1."""
    name = names[seat].strip() if names and seat < len(names) else ""
    return f"the stack of {name or f'player {seat + 1}'}"


def read_stacks(stacks: Iterable[Amount], *, names: Iterable[str] | None = None) -> list[Fraction]:
    """The stacks, of which at least one holds chips."""
    values, called = listed(stacks, "stacks"), read_names(names)
    if called is not None and len(called) != len(values):
        raise InputError(
            f"names and stacks must be equal in number, not {len(called):,} and {len(values):,}"
        )
    chips = [read_amount(value, stack_label(seat, called)) for seat, value in enumerate(values)]
    if not any(chips):
        raise InputError("no player has any chips")
    return chips


def read_prizes(prizes: Iterable[Amount], *, players: int) -> list[Fraction]:
    """One prize for each player: unpaid places get 0, and places already awarded are dropped."""
    values = enumerate(listed(prizes, "prizes"), 1)
    money = [read_amount(value, f"the prize for place {n}") for n, value in values][:players]
    return money + [Fraction(0)] * (players - len(money))


def read_bet(bet: Amount) -> Fraction:
    """The chips that change hands at each step of gambler's ruin."""
    if size := read_amount(bet, "the bet"):
        return size
    raise InputError("the bet must be more than 0")


def listed(values: object, plural: str, kind: str = "numbers") -> list[Any]:
    """The items of a list that is neither empty nor too long. An endless one is not run through."""
    if isinstance(values, Iterator | range):
        values = islice(values, MAX_PLAYERS + 1)
    items = sequence(plural, values, of=kind)
    if not items:
        raise InputError(f"no {plural} were given")
    if len(items) > MAX_PLAYERS:
        raise LimitError(f"at most {MAX_PLAYERS:,} {plural} can be given")
    return items


def read_decimal(value: object, name: str) -> Decimal:
    """An amount that can be written out in full, as chips and money can."""
    amount = read_amount(value, name)
    number = value if isinstance(value, Decimal) else Decimal(amount.numerator) / amount.denominator
    if number != amount:
        raise InputError(f"{name} must be a decimal of at most 28 digits, not {value}")
    return number


def read_amount(value: object, name: str) -> Fraction:
    # The usual amounts skip the checks below, which take seconds over a large field.
    if type(value) is int and 0 <= value <= LARGEST:
        return Fraction(value)
    if type(value) is Decimal and value.is_finite() and 0 <= value.adjusted() < 100 and value > 0:
        return Fraction(value)
    if type(value) is Fraction and 0 <= value.numerator <= LARGEST > value.denominator:
        return value
    if value is None:
        raise InputError(f"{name} is missing")
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise InputError(f"{name} must be a number, not {value!r}")
    number: Fraction | Decimal
    if isinstance(value, Rational):
        number = Fraction(int(value.numerator), int(value.denominator))
    else:
        # By way of its digits, so that a prize of 0.3 is 3/10 and not the nearest binary fraction.
        number = Decimal(str(value))
        if not number.is_finite():
            raise InputError(f"{name} must be a finite number, not {value}")
    if number < 0:
        raise InputError(f"{name} is negative")
    if number and not SMALLEST <= number <= LARGEST:
        raise LimitError(f"{name} must be 0 or from 1e-100 to 1e100: use another unit")
    return Fraction(number)

"""Equities and place probabilities for a whole table, busted players included."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal, cast, overload

from cardodds.errors import InputError, LimitError, whole_number
from cardodds.poker.amounts import Amount, Number, read_bet, read_names, read_prizes, read_stacks
from cardodds.poker.bets import count_bets
from cardodds.poker.models import Equities, Model, find_model, harville
from cardodds.poker.models.limits import has_numpy

MAX_CELLS = 10_000_000


@overload
def equities(
    stacks: Iterable[Amount],
    prizes: Iterable[Amount],
    *,
    model: str = ...,
    exact: Literal[True],
    bet: Amount = ...,
    names: Iterable[str] | None = ...,
) -> list[Fraction]: ...
@overload
def equities(
    stacks: Iterable[Amount],
    prizes: Iterable[Amount],
    *,
    model: str = ...,
    exact: Literal[False] = ...,
    bet: Amount = ...,
    names: Iterable[str] | None = ...,
) -> list[float]: ...
@overload
def equities(
    stacks: Iterable[Amount],
    prizes: Iterable[Amount],
    *,
    model: str = ...,
    exact: bool,
    bet: Amount = ...,
    names: Iterable[str] | None = ...,
) -> list[float] | list[Fraction]: ...
def equities(
    stacks: Iterable[Amount],
    prizes: Iterable[Amount],
    *,
    model: str = "harville",
    exact: bool = False,
    bet: Amount = 1,
    names: Iterable[str] | None = None,
) -> list[float] | list[Fraction]:
    """What each stack is worth in prize money, in the order of the stacks.

    ``prizes`` run from first place down. Places past the end of the list pay nothing, and prizes
    past the number of players count as already paid. Players with no chips share the last places
    equally. The results are floats, or fractions if ``exact`` is true. ``names``, one for each
    stack, are used in error messages.

    ``model`` is ``"harville"`` (Malmuth-Harville, the usual ICM), ``"weitzman"``, ``"roberts"``,
    ``"chip-chop"`` or ``"ruin"``. In gambler's ruin a random pair stakes ``bet`` chips on a fair
    coin, so each of three stacks must be a multiple of it. The other models do not use ``bet``.

    Weitzman handles 16 players (9 exactly), Roberts 9 (5 exactly), and ruin 3 players with 2,000
    bets in play (30 exactly). Busted players do not count towards these limits.

    Harville handles 40,000 players with every place paid (12 exactly), and more players when
    fewer places are paid. Past its limit, each model raises ``LimitError``.

    >>> [round(value, 2) for value in equities([3000, 3000, 1500], [250, 150, 100])]
    [178.33, 178.33, 143.33]
    >>> equities([3000, 0, 1500], [50, 30, 20], exact=True)
    [Fraction(130, 3), Fraction(20, 1), Fraction(110, 3)]
    >>> equities([3000, 3000, 1500], [250, 150, 100], model="chip-chop")
    [180.0, 180.0, 140.0]
    >>> equities([3000, 3000, 1500], [250, 150, 100], model="roberts", exact=True)[2]
    Fraction(990, 7)
    >>> round(equities([3000, 3000, 1500], [250, 150, 100], model="ruin", bet=100)[2], 2)
    141.91
    """
    chosen = find_model(model)
    chips = _read_table(chosen, stacks, bet, exact, names)
    money = read_prizes(prizes, players=len(chips))
    if exact:
        return _equities(chosen.equities, chips, money)
    return _equities(chosen.equities, list(map(float, chips)), list(map(float, money)))


@overload
def place_probabilities(
    stacks: Iterable[Amount],
    *,
    places: int | None = ...,
    model: str = ...,
    exact: Literal[True],
    bet: Amount = ...,
    names: Iterable[str] | None = ...,
) -> list[list[Fraction]]: ...
@overload
def place_probabilities(
    stacks: Iterable[Amount],
    *,
    places: int | None = ...,
    model: str = ...,
    exact: Literal[False] = ...,
    bet: Amount = ...,
    names: Iterable[str] | None = ...,
) -> list[list[float]]: ...
@overload
def place_probabilities(
    stacks: Iterable[Amount],
    *,
    places: int | None = ...,
    model: str = ...,
    exact: bool,
    bet: Amount = ...,
    names: Iterable[str] | None = ...,
) -> list[list[float]] | list[list[Fraction]]: ...
def place_probabilities(
    stacks: Iterable[Amount],
    *,
    places: int | None = None,
    model: str = "harville",
    exact: bool = False,
    bet: Amount = 1,
    names: Iterable[str] | None = None,
) -> list[list[float]] | list[list[Fraction]]:
    """Each player's chance of each place: a row for each stack, first place on the left.

    ``places`` keeps only that many columns, which lets Harville take more players. Busted players,
    the other options and the limits are as in :func:`equities`. A chip chop has no place
    probabilities.

    >>> place_probabilities([3000, 3000, 1500], exact=True)[2]
    [Fraction(1, 5), Fraction(4, 15), Fraction(8, 15)]
    >>> place_probabilities([3, 1], places=1)
    [[0.75], [0.25]]
    """
    rows = place_rows(stacks, places=places, model=model, exact=exact, bet=bet, names=names)
    return cast("list[list[float]] | list[list[Fraction]]", list(rows))


def place_rows(
    stacks: Iterable[Amount],
    *,
    places: int | None,
    model: str,
    exact: bool,
    bet: Amount,
    names: Iterable[str] | None,
) -> Iterator[list[float]] | Iterator[list[Fraction]]:
    """The rows of :func:`place_probabilities` one at a time. Any error comes before the first."""
    chosen = find_model(model)
    if chosen.places is None:
        raise InputError(f"{chosen.name} only divides the money, and gives no place probabilities")
    chips = _read_table(chosen, stacks, bet, exact, names)
    players = len(chips)
    depth = players if places is None else whole_number("places", places, least=1, most=players)
    check_cells(players, depth)
    if exact:
        return _places(chosen.places, chips, depth)
    return _places(
        _harville_rows if chosen.name == "harville" else chosen.places,
        list(map(float, chips)),
        depth,
    )


def check_cells(players: int, depth: int) -> None:
    if players * depth > MAX_CELLS:
        raise LimitError(
            f"a table of place probabilities stops at {MAX_CELLS:,} cells, and this has "
            f"{players * depth:,}; ask for fewer places"
        )


def _harville_rows(stacks: Sequence[float], depth: int) -> Iterable[list[float]]:
    """A large field stays a matrix until each row is wanted: lists take four times the memory."""
    if depth <= harville.MAX_TABLE or not has_numpy():
        return harville.places(stacks, depth)
    from cardodds.poker.models.harville import race

    return (row.tolist() for row in race.places(stacks, depth))


def _read_table(
    model: Model, stacks: Iterable[Amount], bet: Amount, exact: bool, names: Iterable[str] | None
) -> list[Fraction]:
    called = read_names(names)
    chips, size = read_stacks(stacks, names=called), read_bet(bet)
    return count_bets(chips, size, exact=exact, names=called) if model.counts_bets else chips


def _equities(price: Equities, stacks: Sequence[Number], prizes: Sequence[Number]) -> list[Number]:
    alive = [stack for stack in stacks if stack]
    values = iter(price(alive, prizes[: len(alive)]))
    lowest = prizes[len(alive) :]
    tied = sum(lowest, prizes[0] * 0) / max(len(lowest), 1)
    return [next(values) if stack else tied for stack in stacks]


def _places(
    rank: Callable[[Sequence[Number], int], Iterable[list[Number]]],
    stacks: Sequence[Number],
    depth: int,
) -> Iterator[list[Number]]:
    alive = [stack for stack in stacks if stack]
    contested = min(depth, len(alive))
    rows = iter(rank(alive, contested))
    zero, lowest = stacks[0] * 0, depth - contested
    tied = [(zero + 1) / (len(stacks) - len(alive)) for _ in range(lowest)]
    return (
        next(rows) + [zero] * lowest if stack else [zero] * contested + tied for stack in stacks
    )

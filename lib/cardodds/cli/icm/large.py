"""Refusing a large field from a count of its lines, since reading them would take seconds."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from cardodds.errors import InputError
from cardodds.poker.equity import check_cells
from cardodds.poker.models import find_model, harville
from cardodds.poker.stackfile import stack_lines
from cardodds.poker.table import FinalTable, Saved
from cardodds.reading import located

# So many lines are soon read.
_FEW = 5_000
_ZERO = re.compile(r"(?<!\d)(?<!\d\.)0(?!\d)")


def count_field(saved: Saved, read: Callable[[Saved], FinalTable]) -> tuple[str, int] | None:
    """Which lines of a long file were counted, and at least how many of them have chips."""
    if len(lines := stack_lines(saved.text)) <= _FEW:
        return None
    players = sum(not _ZERO.search(line) for line in lines)
    if players < _FEW:
        # A lone 0 may be a bust or a count of rebuys, and only reading can tell.
        top = "\n".join(saved.text.split("\n", _FEW)[:_FEW])
        with suppress(InputError):
            players = sum(map(bool, read(Saved(saved.source, top)).stacks))
            return f"in the first {_FEW:,} lines of {saved.source}", players
    return "", players


def check_field(
    field: tuple[str, int], model: str, prizes: Sequence[Decimal], *, places: int, exact: bool
) -> None:
    """Raise the model's own error. ``places`` is how many are to be shown, if any."""
    (where, players), rank = field, find_model(model).places
    if players < _FEW // 2 or not rank:
        return
    least = min(prizes[:players]) if len(prizes) >= players else 0
    depth = min(places, players) or sum(prize > least for prize in prizes[:players])
    with located(where):
        if model != "harville" or (exact and depth > 1):
            rank([Fraction(1)] * players, depth)
        if places:
            check_cells(players, depth)
        harville.check_field(players, depth)

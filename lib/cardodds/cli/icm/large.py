"""Refusing a large field from a count of its lines, since reading them would take seconds."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from cardodds.poker.equity import check_cells
from cardodds.poker.models import find_model, harville
from cardodds.poker.stackfile import stack_lines

# A shorter file is soon read.
_LONG = 10_000
_BUSTED = re.compile(r"(?<!\d)0(?!\d)")


def check_field(
    text: str, model: str, prizes: Sequence[Decimal], *, places: int | None, exact: bool
) -> None:
    """Raise the model's own error. ``places`` is how many are to be shown, if any."""
    players = sum(not _BUSTED.search(line) for line in stack_lines(text))
    rank = find_model(model).places
    if players < _LONG or not rank:
        return
    least = min(prizes[:players]) if len(prizes) >= players else 0
    depth = min(places, players) if places else sum(prize > least for prize in prizes[:players])
    if model != "harville" or (exact and depth > 1):
        rank([Fraction(1)] * players, depth)
    if places:
        check_cells(players, depth)
    harville.check_field(players, depth)

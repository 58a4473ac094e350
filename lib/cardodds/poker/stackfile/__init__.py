"""The players in a file or a paste: its rows, less the titles and totals."""

import re
from decimal import Decimal
from itertools import islice

from cardodds.errors import InputError, LimitError
from cardodds.poker.amounts import MAX_PLAYERS
from cardodds.poker.stackfile import layouts, strays
from cardodds.reading import Warn
from cardodds.reading.numbers import SCALE, read_numbers
from cardodds.reading.tables import MAX_PREAMBLE, check_length, find_grid, plain_text


def read_players(
    text: str, mark: str | None, wanted: tuple[str | None, str | None], warn: Warn
) -> tuple[list[str], list[Decimal]]:
    """The names, empty where there is none, and the stacks."""
    too_many = f"a table stops at {MAX_PLAYERS:,} players"
    check_length(text, MAX_PLAYERS + MAX_PREAMBLE, too_many)
    if len(stack_lines(text)) > MAX_PLAYERS:
        raise LimitError(too_many)
    text = _players_part(plain_text(text), warn)
    if unit := re.search(rf"(?i)[(\[](in )?({SCALE}|'?000)s?[)\]]", text):
        warn(f"{unit[0]!r} is not applied; if it is a unit, write amounts as 500k")
    if grid := find_grid(text, layouts.is_header, wanted):
        found = layouts.in_columns(grid, wanted, warn)
    elif grid := layouts.guess_grid(text, forced=bool(wanted[1])):
        found = strays.below_titles(layouts.in_columns(grid, wanted, warn), warn)
    elif any(wanted):
        raise InputError("there are no columns to choose from: put commas or tabs between them")
    else:
        found = strays.below_titles(layouts.in_lines(text, mark, warn), warn)
    rows = strays.without_asides(found, warn)
    if not rows:
        raise InputError("there are no players: each needs a line such as Ann,12500")

    def each(i: int) -> str:
        return f"line {rows[i].row.line}: the stack of {rows[i].name or f'player {i + 1}'}"

    quoted = bool(grid and grid.delimiter == "," and re.search(r'\d"', text))
    stacks = read_numbers([row.stack for row in rows], each, mark=mark, usual=quoted, warn=warn)
    for index in reversed(strays.find_totals(rows, stacks, warn)):
        del rows[index], stacks[index]
    if not (grid and (grid.header.text or wanted[1])):
        strays.check_names(rows, warn)
    strays.mention_odd(rows, stacks, warn)
    # A saved sheet has an apostrophe before a name that looks like a formula.
    return [e.name[1:] if e.name[:2] in ("'=", "'+", "'-", "'@") else e.name for e in rows], stacks


def stack_lines(text: str) -> list[str]:
    """The lines that seem at a glance to be players, for refusing too many of them at once."""
    found = re.finditer(r"(?m)^[^\d\n]*+\d.{,200}", text.replace("\r", "\n"))
    lines = [line[0] for line in islice(found, MAX_PLAYERS + MAX_PREAMBLE)]
    return lines[sum(map(strays.is_stray, lines[:9] + lines[-9:])) :]


def _players_part(text: str, warn: Warn) -> str:
    """Of a hand history, the seats, and of a printed sheet, what is above the notes."""
    seats = re.search(r"(?m)^Seat \d+: .*(\s+Seat \d+: .*)*", text)
    one_hand = seats and 0 < seats[0].count(" in chips") == text.count(" in chips")
    if seats and one_hand and seats[0].strip() != text.strip():
        warn("only the seats of the hand are read, with the stacks before any bets")
        return "\n" * text.count("\n", 0, seats.start()) + seats[0]
    sheet, _, notes = text.rstrip().rpartition("\n\n")
    return sheet if re.search(r"players? with \S+ chips in play\.", notes) else text

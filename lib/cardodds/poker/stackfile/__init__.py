"""The players in a file or a paste, read by one of four formats or refused.

The formats are seat lines, a table, lines and a list. ``docs/icm.md`` gives each in full.
"""

import re
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import NamedTuple

from cardodds.errors import InputError, LimitError
from cardodds.poker.amounts import MAX_PLAYERS, stack_label
from cardodds.poker.stackfile import rows
from cardodds.poker.stackfile.columns import Chosen, has_amount, read_bare, read_headed
from cardodds.poker.stackfile.lines import has_stack, listed_entry, read_lines
from cardodds.poker.stackfile.rows import Found, refusal
from cardodds.poker.stackfile.seats import SEAT, SEATS, read_seats
from cardodds.reading.lists import is_list, read_amounts
from cardodds.reading.numbers import read_numbers, readings
from cardodds.reading.tables import (
    MAX_PREAMBLE,
    check_length,
    comments,
    plain_text,
    row_or_comment,
    split_lines,
)

_WITH_DIGIT = re.compile(r"(?m)^[^\d\n]*+\d.{,200}")
# The notes that the command prints below its own sheet.
_NOTES = re.compile(r"\n\n[\d,]+ players? with \S+ chips in play\.")


__all__ = ["Chosen", "Players", "read_players", "stack_lines"]


class Players(NamedTuple):
    """The names, empty where there is none, the stacks, and how they were read."""

    names: list[str]
    stacks: list[Decimal]
    read_as: str


def read_players(
    text: str, mark: str | None, chosen: Chosen, names: list[str] | None, *, saved: bool
) -> Players:
    """``names`` were given apart from the stacks. ``saved`` says that the text is a file's."""
    several = "\n" in text.strip() or "\r" in text.strip()
    too_many = f"a table stops at {MAX_PLAYERS:,} players"
    if several:
        check_length(text, MAX_PLAYERS + MAX_PREAMBLE, too_many)
        if len(stack_lines(text)) > MAX_PLAYERS:
            raise LimitError(too_many)
    text = _NOTES.split(plain_text(text), maxsplit=1)[0]
    if saved and not text.strip():
        raise InputError(rows.NO_PLAYERS)
    if several:
        top = islice(split_lines(text), MAX_PREAMBLE)
        listed = all(readings(row.text.strip(",;\t")) for row in top)
    else:
        # Typed on one line, a word is a mistyped stack and not a name.
        listed = not saved or is_list(text)
    if any(chosen) or not listed:
        if not several:
            check_length(text, 1, too_many)
        return _players(_find(text, mark, chosen), mark)
    _check_comments(text)
    text = "\n".join(row.text for row in split_lines(text)) if several else text
    each, count = partial(stack_label, names=names), len(names) if names else None
    stacks = read_amounts(text, "the list of stacks", each, mark=mark, count=count)
    return Players([], stacks, "a list")


def stack_lines(text: str) -> list[str]:
    """The lines that seem at a glance to be players, for refusing too many of them at once."""
    found = _WITH_DIGIT.finditer(text.replace("\r", "\n"))
    lines = [line[0] for line in islice(found, MAX_PLAYERS + MAX_PREAMBLE)]
    if any(map(SEAT.match, lines[:MAX_PREAMBLE])) and not all(map(SEAT.match, lines[9:99])):
        return []
    others = sum(map(rows.is_title, lines[:9]))
    others += sum(bool(rows.TOTAL.match(x) or rows.AVERAGE.match(x)) for x in lines[-9:])
    return lines[others:]


def _find(text: str, mark: str | None, chosen: Chosen) -> Found:
    if found := (None if any(chosen) else read_seats(text)) or read_headed(text, chosen):
        return found
    _check_comments(text)
    try:
        found = read_bare(text, chosen)
    except InputError as not_a_table:
        if any(chosen):
            raise
        try:
            return read_lines(text, mark)
        except InputError:
            raise not_a_table from None
    if any(chosen) and not found:
        raise InputError("there are no columns to choose from: put commas or tabs between them")
    return found or _column(text) or read_lines(text, mark)


def _check_comments(text: str) -> None:
    """With no header, any comment that has a stack may be a player."""
    for row in comments(text):
        if has_stack(row) or has_amount(row):
            raise row_or_comment(row)


def _column(text: str) -> Found | None:
    """Amounts alone, one a line, with a heading or a total. None unless most lines are such."""
    top = [bool(readings(row.text)) for row in islice(split_lines(text), MAX_PREAMBLE)]
    if 2 * sum(top) <= len(top):
        return None
    lines, start = list(split_lines(text)), top.index(True)
    if any("," in title.text for title in lines[:start]) and "," in lines[start].text:
        return None
    # A workbook of one column has a tab after each cell.
    titles = [row._replace(text=row.text.rstrip("\t")) for row in lines[:start]]
    rows.check_titles(titles, lines[start:], "")
    return Found("a list", list(map(listed_entry, lines[start:])), titles)


def _players(found: Found, mark: str | None) -> Players:
    """Read the amounts, and take out the totals, which must be right, and the averages."""
    entries, totals, passed = [], [], list(found.passed)
    for entry in found.entries:
        if found.format == SEATS:
            entries.append(entry)
        elif rows.CAPTION.fullmatch(entry.name):
            raise refusal(entry.row, "may be no player: remove it, or rename the player")
        elif rows.is_summary(entry.name):
            passed.append(entry.row)
            totals += [entry] if rows.TOTAL.fullmatch(entry.name) else []
        else:
            entries.append(entry)
    if not entries:
        raise InputError(rows.NO_PLAYERS)
    nameless = [entry for entry in entries if not entry.name]
    if 0 < len(nameless) < len(entries):
        raise refusal(nameless[0].row, "has no name: give it one, or remove it")

    def each(i: int) -> str:
        return f"line {entries[i].row.line}: the stack of {entries[i].name or f'player {i + 1}'}"

    stacks = read_numbers([entry.stack for entry in entries], each, mark=mark)
    for total in totals:
        rows.check_total(total, sum(stacks, Decimal(0)), "stacks")
    names = [entry.name for entry in entries]
    # A total may be called anything. With few or equal stacks, such a sum is a common accident.
    summed = len(set(stacks)) > 3 and stacks[-1] == sum(stacks[:-1])
    if summed and names[-1] and found.format != SEATS and not totals:
        fault = "is the sum of the stacks above: remove it, or if it is a player, put it first"
        raise refusal(entries[-1].row, fault)
    return Players(names, stacks, found.format + rows.passing_over(passed))

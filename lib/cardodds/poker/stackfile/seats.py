"""Seat lines, as a hand history has them.

    line = "Seat" N ":" name "(" amount ["," anything] ")" [words]

They are the table, and every other line is passed over.
"""

import re

from cardodds.poker.stackfile.rows import MAX_LINE, REWRITE, Entry, Found, refusal, small_ranks
from cardodds.reading.numbers import AMOUNT, FLAGS, FREE_AMOUNT, RELATIVE, written
from cardodds.reading.tables import Row, comments, row_or_comment, split_lines

SEATS = "seat lines"
SEAT = re.compile(r"(?i)(?:seat|место|lugar|platz|posto|asiento)\s?#?(\d{1,6})\s?:")
_PLAYER = re.compile(
    rf"""
    (?P<name> (?: [^(] | \( (?! [ ]?\W?\d ) )+ )
    \( [ ]? (?P<stack> {AMOUNT} ) [ ]? (?: ,[ ] [^()]* )? \)
    (?: \D | [\d.,]++ [ ]? (?-x:{RELATIVE}) )*
    """,
    FLAGS,
)


def read_seats(text: str) -> Found | None:
    """None if no line is a seat line."""
    if not SEAT.search(text):
        return None
    seated: dict[int, Entry] = {}
    passed: list[Row] = []
    unread: list[Row] = []
    for row in split_lines(text):
        seat = SEAT.search(row.text)
        entry = _entry(row, seat.end()) if seat else None
        first = seated.get(int(seat[1])) if seat else None
        if entry and first and not entry.name.startswith(f"{first.name} "):
            raise refusal(row, "gives a seat again: keep one hand at one table")
        if seat and entry and not first:
            seated[int(seat[1])] = entry
        else:
            # The summary of a hand names each seat again, with what its player did.
            (unread if seat and not first else passed).append(row)
    if not seated:
        return None
    for row in comments(text):
        if SEAT.search(row.text):
            raise row_or_comment(row)
    entries = list(seated.values())
    unread += [row for row in passed if entries[0].row.line < row.line < entries[-1].row.line]
    if unread:
        raise refusal(min(unread), "is no seat line: write it as Seat 1: Ann (12500), or remove it")
    if all(map(_has_second_amount, entries)):
        raise refusal(entries[0].row, f"has two amounts: in each line, {REWRITE}")
    return Found(SEATS, entries, passed)


def _entry(row: Row, start: int) -> Entry | None:
    parts = _PLAYER.fullmatch(row.text, start) if len(row.text) <= MAX_LINE else None
    if not parts or written(parts["stack"]).relative:
        return None
    return Entry(row, " ".join(parts["name"].split()), parts["stack"])


def _has_second_amount(entry: Entry) -> bool:
    """In ``Seat 1: Ann 12,500 (62)`` the brackets may hold a remark."""
    after_first_word = entry.name.replace("-", " ").partition(" ")[2]
    amounts = [found[0] for found in FREE_AMOUNT.finditer(after_first_word)]
    return not (small_ranks(amounts) or entry.stack[-1].isalpha())

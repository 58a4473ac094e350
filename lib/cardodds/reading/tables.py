"""Tables: one delimiter, and a header that picks the columns."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cardodds.errors import InputError, LimitError

ALIGNED = "  "
MAX_PREAMBLE = 100
MAX_LINE = 100_000

# Ruled lines, empty rows, Markdown's fences, Excel's "sep=;" and comments.
_NO_CONTENT = re.compile(r'[-=_*|:+,;"\s]*+|\s*```\w*\s*|sep=.?\W*|\s*"?#+ [^\s\d,;|].*\n?')
# A spreadsheet may save a million empty rows below the last.
_PADDING = " \t\r\n,;"
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\x1a]")


class Row(NamedTuple):
    """``cells`` lacks the empty ones at the end, and ``width`` counts them too."""

    line: int
    text: str
    cells: list[str]
    width: int

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Grid(NamedTuple):
    delimiter: str
    above: list[Row]
    header: Row
    rows: list[Row]


def plain_text(text: str) -> str:
    """One kind of line end, and none of the unseen marks that pasting leaves."""
    return _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def check_length(text: str, most: int, message: str) -> None:
    """Refuse more than ``most`` lines that are not blank, before any work is spent on them."""
    text = text.rstrip(_PADDING)
    lines = re.finditer(r"[^\s,;][^\r\n]*", text)
    if max(map(text.count, "\r\n")) > 4 * most or next(islice(lines, most, None), None):
        raise LimitError(message)
    if re.search(rf"(?<![^\r\n])[^\r\n]{{{MAX_LINE + 1}}}", text):
        raise LimitError(f"a line stops at {MAX_LINE:,} characters")


def split_rows(text: str, delimiter: str = "\t") -> Iterator[Row]:
    """The rows that say something, with single spaces in their cells."""
    end = len(text.rstrip(_PADDING))
    text = plain_text(text[:end] + "".join(text[end : end + MAX_LINE].splitlines()[:1]) + "\n")
    if delimiter == ALIGNED:
        text, delimiter = re.sub(r"(?<=\S)  +", "\t", text), "\t"
    lines, done = io.StringIO(text).readlines(), 0
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for raw in reader:
            if reader.line_num > done + 1 or (raw and raw[-1].endswith("\n")):
                # A cell may hold line breaks, but a stray quote must not swallow the rows below.
                list(csv.reader(lines[done : reader.line_num], reader.dialect, strict=True))
            if raw and not _NO_CONTENT.fullmatch(lines[done]):
                cells = [" ".join(cell.split()) for cell in raw]
                while cells and not cells[-1]:
                    cells.pop()
                yield Row(done + 1, lines[done].strip(" \t\n,;|"), cells, len(raw))
            done = reader.line_num
    except csv.Error:
        raise InputError(f"line {done + 1} has a quotation mark that is never closed") from None


def find_grid(
    text: str, is_header: Callable[[list[str]], bool], chosen: Iterable[str | None] = ()
) -> Grid | None:
    """The table under the first header, or under the row with the headings ``chosen`` by a user."""
    wanted = {heading.casefold() for heading in chosen if heading and not heading.isdecimal()}
    heads = (lambda cells: wanted <= set(map(str.casefold, cells))) if wanted else is_header
    found: list[tuple[Row, str]] = []
    for delimiter in ("\t", ";", ",", "|", ALIGNED):
        with suppress(InputError):
            top = islice(split_rows(text[: 2 * MAX_LINE], delimiter), MAX_PREAMBLE)
            found += islice(((r, delimiter) for r in top if r.cells[1:] and heads(r.cells)), 1)
    if wanted and not found:
        raise InputError(f"no line has the heading {' and '.join(sorted(wanted))!r} beside others")
    if not found:
        return None
    header, delimiter = max(found, key=lambda pair: sum(map(bool, pair[0].cells)))
    body = [row for row in split_rows(text, delimiter) if row.cells != header.cells]
    above = [row for row in body if row.line < header.line]
    rows = body[len(above) :]
    # Two spaces in a title do not make a table of the lines below it.
    fits = delimiter != ALIGNED or all(1 < len(r.cells) <= len(header.cells) for r in rows[:2])
    return Grid(delimiter, above, header, rows) if fits or wanted else None


def find_columns(cells: Sequence[str], headings: Sequence[str]) -> list[int]:
    """The columns that match the first of these patterns to match any, in lower-case words.

    >>> find_columns(["Seat", "Chip_count", "Chips won"], ["chip count", "chips.*"])
    [1]
    """
    words = [" ".join(re.findall(r"[^\W_]+", cell[:200].casefold())) for cell in cells[:2000]]
    matches = ([i for i, word in enumerate(words) if re.fullmatch(h, word)] for h in headings)
    return next(filter(None, matches), [])


def chosen_column(cells: Sequence[str], wanted: str) -> int:
    """The column that a user has chosen, by its heading or by its number from 1."""
    for names in ([cell.casefold() for cell in cells], [str(n + 1) for n in range(len(cells))]):
        if (key := " ".join(wanted.casefold().split())) in names:
            return names.index(key)
    raise InputError(f"no column is called {wanted!r}: give a heading, or 1 to {len(cells)}")

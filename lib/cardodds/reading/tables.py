"""Tables: one delimiter, and a header that picks the columns."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cardodds.errors import InputError, LimitError
from cardodds.reading import located
from cardodds.reading.files import MAX_BYTES, decode, read_bytes, within_limit
from cardodds.reading.workbooks import is_workbook, workbook_text

ALIGNED = "  "
MAX_PREAMBLE = 100
MAX_LINE = 100_000
MAX_ROWS = 100_000
DELIMITERS = "\t;|,"

_COMMENT = re.compile(r'\s*"?#+ [^\s\d,;|].*\n?')
# Ruled lines, empty rows, Markdown's fences, Excel's "sep=;" and comments.
_NO_CONTENT = re.compile(rf'[-=_*|:+,;"\s]*+|\s*```\w*\s*|sep=.?\W*|{_COMMENT.pattern}')
_NUMBER = re.compile(r"\W*\d")
# A spreadsheet may save a million empty rows below the last.
_PADDING = " \t\r\n,;"
# Between digits, a no-break space shows that they are one number.
_LOOSE_SPACE = re.compile(r"[\xa0\u2009\u202f](?:(?!\d)|(?<!\d.))")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\x1a]")


class Row(NamedTuple):
    """A row, with its ``line`` counted from 1 and its ``text`` before it was cut into cells.

    ``cells`` lacks the empty ones at the end, and ``width`` counts them too.
    """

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


def read_rows(
    file: Path | bytes,
    *,
    source: str = "the table",
    is_header: Callable[[list[str]], bool] | None = None,
    encoding: str | None = None,
    most_rows: int = MAX_ROWS,
    most_bytes: int = MAX_BYTES,
    trust_comments: bool = False,
    keep_comments: bool = False,
) -> list[Row]:
    """The rows of a user's table: CSV with any usual delimiter, TSV, or an .xlsx workbook.

    Titles and the header are among them; empty rows, ruled lines and ``# comments`` are not. Cells
    are text with single spaces. A workbook's numbers keep their digits, and its dates are in ISO
    form. See :func:`find_delimiter` for ``is_header``. Errors name the path, or else ``source``.
    Below a header, a comment that may be a row is refused, unless ``trust_comments`` is set.
    With ``keep_comments`` the others are among the rows, where :func:`is_comment` finds them.

    >>> [(row.line, row.cells) for row in read_rows(b"Name;Mark\\n\\nAsh, Ann;0,5")]
    [(1, ['Name', 'Mark']), (3, ['Ash, Ann', '0,5'])]
    """
    if isinstance(file, Path):
        source, file = str(file), read_bytes(file, most=most_bytes)
    text = table_text(within_limit(file, source, most_bytes), source, encoding=encoding)
    with located(source):
        check_length(text, most_rows, f"a table stops at {most_rows:,} rows")
        delimiter = find_delimiter(text, is_header)
        rows = list(split_rows(text, delimiter))
        if is_header and not trust_comments:
            headers = (row for row in rows[:MAX_PREAMBLE] if row.cells[1:] and is_header(row.cells))
            if header := next(headers, None):
                check_comments(text, delimiter, header)
        return sorted([*rows, *comments(text)]) if keep_comments else rows


def table_text(raw: bytes, source: object, *, encoding: str | None) -> str:
    """The text of a file that may be a workbook."""
    if is_workbook(raw):
        return workbook_text(raw, source)
    return decode(raw, source, encoding=encoding)


def find_delimiter(text: str, is_header: Callable[[list[str]], bool] | None = None) -> str:
    """The delimiter that cuts a header of several cells from one of the first rows.

    Failing that, it is the first of tab, semicolon, bar and comma to stand outside quotation marks
    in most of those rows, or else whichever stands in more of them than the others.
    """
    top = plain_text(text[: 2 * MAX_LINE])
    for delimiter in DELIMITERS if is_header else "":
        with suppress(InputError):
            rows = islice(split_rows(top, delimiter), MAX_PREAMBLE)
            if any(row.cells[1:] and is_header and is_header(row.cells) for row in rows):
                return delimiter
    unquoted = "x".join(top.split('"')[::2])
    lines = list(islice(filter(str.strip, unquoted.split("\n")), 2 * MAX_PREAMBLE))
    majority = len(lines) // 2 + 1
    return max(DELIMITERS, key=lambda mark: min(majority, sum(mark in line for line in lines)))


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


def _trimmed(text: str) -> str:
    """Plain text that ends with the last line to say anything."""
    end = len(text.rstrip(_PADDING))
    return plain_text(text[:end] + "".join(text[end : end + MAX_LINE].splitlines()[:1]) + "\n")


def split_lines(text: str) -> Iterator[Row]:
    """The lines that say something, each as a row of one cell."""
    for number, line in enumerate(_trimmed(text).split("\n"), 1):
        if not _NO_CONTENT.fullmatch(line):
            spaced = _LOOSE_SPACE.sub(" ", line).strip(" ")
            yield Row(number, spaced, [spaced], 1)


def split_rows(text: str, delimiter: str = "\t") -> Iterator[Row]:
    """The rows that say something, with single spaces in their cells."""
    return _rows(text, delimiter, lambda line: not _NO_CONTENT.fullmatch(line))


def comments(text: str) -> Iterator[Row]:
    """The comments, each as a row of one cell."""
    lines = enumerate(_trimmed(text).split("\n"), 1) if "# " in text else ()
    for number, line in lines:
        if _COMMENT.fullmatch(line):
            yield Row(number, line.strip(" \t,;|"), [line.strip()], 1)


def is_comment(row: Row) -> bool:
    return bool(_COMMENT.fullmatch(row.text))


def check_comments(text: str, delimiter: str, header: Row) -> None:
    """Refuse a comment below the header that fills its columns, or has a number in a cell."""
    for row in _rows(text, delimiter, _COMMENT.fullmatch) if "# " in text else ():
        like_a_row = len(row.cells) >= len(header.cells) or any(map(_NUMBER.match, row.cells))
        if row.line > header.line and like_a_row:
            raise row_or_comment(row)


def row_or_comment(row: Row) -> InputError:
    return InputError(f"line {row.line} may be a row or a comment: take away its # or the line")


def _rows(text: str, delimiter: str, is_wanted: Callable[[str], object]) -> Iterator[Row]:
    text = _trimmed(text)
    if delimiter == ALIGNED:
        text, delimiter = re.sub(r"(?<=\S)  +", "\t", text), "\t"
    lines, done = io.StringIO(text).readlines(), 0
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for raw in reader:
            if reader.line_num > done + 1 or (raw and raw[-1].endswith("\n")):
                # A cell may hold line breaks, but a stray quote must not swallow the rows below.
                list(csv.reader(lines[done : reader.line_num], reader.dialect, strict=True))
            if raw and is_wanted(lines[done]):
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

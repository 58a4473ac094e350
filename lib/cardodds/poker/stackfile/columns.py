"""A table: CSV, TSV, bars, a workbook, or columns lined up under a header.

A header picks the columns. Without one, a single column must hold amounts, beside any ranks.
"""

import re
from typing import NamedTuple

from cardodds.errors import option
from cardodds.poker.stackfile.lines import RANK, SEPARATORS, stack_marks, without_remark
from cardodds.poker.stackfile.rows import (
    MAX_LINE,
    NAMES,
    NO_STACK,
    REWRITE,
    Entry,
    Found,
    Marks,
    check_first_player,
    check_titles,
    is_summary,
    refusal,
    small_ranks,
)
from cardodds.reading.numbers import FREE_AMOUNT, SCALE, readings, written
from cardodds.reading.numerals import COMMA
from cardodds.reading.tables import (
    ALIGNED,
    DELIMITERS,
    MAX_PREAMBLE,
    Grid,
    Row,
    check_comments,
    chosen_column,
    find_columns,
    find_delimiter,
    find_grid,
    split_rows,
)

STACKS = (
    r"(current |final |end |ending |total )?"
    r"((chip ?)?stacks?( ?size)?|chips|chip ?counts?)|ст[еэ]к|фишки|jetons|fichas",
    rf"(stacks?|chips|ст[еэ]к|фишки) (in |в )?(bbs?|chips|({SCALE}|000)s?)"
    "|количество фишек|count|amount|current",
)
FIRST_NAME, LAST_NAME = ("first ?name|имя|vorname",), ("last ?name|surname|фамилия|nachname",)

_UNIT = re.compile(rf"(?i)(?<=[ (\[_'])({SCALE}|000)s?\b")
# Two cells that meet as the digits of one number would: 12,500 or 12,5k, and with no header 12,5.
_CUT = re.compile(rf"(?i)(?<![\w.+])\d{{1,3}},(\d{{3}}(?!\d)|\d+ ?({SCALE})\b)")
_ANY_CUT = re.compile(r"(?<!\w)\d+,\d{1,3}(?!\d)")


class Chosen(NamedTuple):
    """The columns that a user has chosen, each by heading or number, or empty."""

    name: str
    stack: str


def read_headed(text: str, chosen: Chosen) -> Found | None:
    """None if there is no header."""
    grid = find_grid(text, _is_header, chosen)
    if not grid or (grid.rows and not any(row.cells[1:] for row in grid.rows)):
        return None
    check_comments(text, grid.delimiter, grid.header)
    headings = grid.header.cells
    stack = chosen_column(headings, chosen.stack) if chosen.stack else _stack_column(grid.header)
    if unit := _UNIT.search(headings[stack]):
        fault = f"has the unit {unit[0]}: remove it, and write each stack as 500k or 500000"
        raise refusal(grid.header, fault)
    names = [chosen_column(headings, chosen.name)] if chosen.name else _name_columns(grid, stack)
    players = [row for row in grid.rows if not is_summary(_first(row))]
    for row in players:
        if len(row.cells) > len(headings):
            fault = "has too many cells: quote any that holds a comma, and give each a heading"
            raise refusal(row, fault)
        # A cell that is left out is harmless, unless another number can take the stack's place.
        if row.width < len(headings) and (stack > 1 or grid.delimiter == ALIGNED):
            fault = "has too few cells: put commas or tabs between all its columns, or remove it"
            raise refusal(row, fault)
    if grid.delimiter == COMMA and not chosen.stack:
        _check_not_cut(grid.header, players, stack, names)
    return Found("a table", _entries(grid.rows, names, stack), grid.above)


def read_bare(text: str, chosen: Chosen) -> Found | None:
    """A table with no header. None if the text is not in cells, or a comma may be in a number."""
    delimiter = find_delimiter(text)
    if delimiter == COMMA and not any(chosen) and _ANY_CUT.search("x".join(text.split('"')[::2])):
        return None
    rows = list(split_rows(text, delimiter))
    starts = (i for i, row in enumerate(rows[:MAX_PREAMBLE]) if any(map(_amount, row.cells)))
    start = next(starts, len(rows))
    titles, rows = rows[:start], rows[start:]
    players = [row for row in rows if not is_summary(_first(row))]
    if not players or not players[0].cells[1:]:
        return None
    check_titles(titles, rows, delimiter)
    first = players[0]
    for row in players:
        if len(row.cells) > first.width or row.width < len(first.cells):
            fault = f"has other columns than line {first.line}: quote any cell that holds a comma"
            raise refusal(row, f"{fault}, and put a header such as name,stack above")
    names, stack = _bare_columns(players, chosen)
    entries = _entries(rows, names, stack)
    if not chosen.stack:
        if stack == 0 and all(row.cell(0) == str(n) for n, row in enumerate(players, 1)):
            raise refusal(first, NO_STACK)
        if all(_has_number(entry.name) for entry in entries if not is_summary(entry.name)):
            fault = f"may have its stack in its name: if not, give {_choose(stack)}"
            raise refusal(first, f"{fault}; if so, {REWRITE}")
        top = players[:MAX_PREAMBLE]
        check_first_player(top, [_marks(row, stack) for row in top])
    return Found("a table", entries, titles)


def has_amount(row: Row) -> bool:
    """Whether a line has an amount as a cell, whichever its delimiter may be."""
    return any(_amount(cell.strip(' "')) for cell in re.split(f"[{DELIMITERS}]", row.text))


def _marks(row: Row, stack: int) -> Marks:
    filled = tuple(map(bool, row.cells))
    return {"columns": filled} | stack_marks(_amount(row.cell(stack)), row.cell(stack))


def _bare_columns(rows: list[Row], chosen: Chosen) -> tuple[list[int], int]:
    """Ranks on the left, and big blinds on the right, are set aside."""
    first = rows[0]
    columns = [i for i, cell in enumerate(first.cells) if cell]
    ranks = [row.cell(columns[0]).removesuffix(":") for row in rows]
    if columns[2:] and (small_ranks(ranks) or all(map(RANK.fullmatch, ranks))):
        del columns[0]
    amounts = [i for i in columns if all(_amount(row.cell(i)) for row in rows[:MAX_PREAMBLE])]
    amounts = amounts or [i for i in columns if _amount(first.cell(i))]
    amounts[1:] = [i for i in amounts[1:] if not written(first.cell(i)).relative]
    if not chosen.stack and len(amounts) != 1:
        choice = " or ".join(map(_choose, amounts[:3] or [1]))
        raise refusal(first, f"does not say which cell is the stack: give {choice}")
    numbers = [str(n + 1) for n in range(first.width)]
    stack = chosen_column(numbers, chosen.stack) if chosen.stack else amounts[0]
    others = sorted((i for i in columns if i != stack), key=amounts.__contains__)
    return [chosen_column(numbers, chosen.name)] if chosen.name else others[:1], stack


def _has_number(name: str) -> bool:
    """Other than one that tells players apart, as in Team 1."""
    numbers = [found[0] for found in FREE_AMOUNT.finditer(name[:MAX_LINE])]
    return not (small_ranks(numbers) or RANK.fullmatch(name))


def _is_header(cells: list[str]) -> bool:
    sure = find_columns(cells, STACKS[:1])
    beside_names = find_columns(cells, STACKS) and find_columns(cells, NAMES)
    return bool(sure or beside_names) and not any(map(readings, cells))


def _stack_column(header: Row) -> int:
    found = find_columns(header.cells, STACKS)
    if found[1:] and header.cell(found[0]) == header.cell(found[1]):
        raise refusal(header, "repeats a heading: list the players in one column")
    if len(found) != 1:
        choice = " or ".join(map(_choose, found[:3] or [1]))
        raise refusal(header, f"does not say which column has the stacks: give {choice}")
    return found[0]


def _name_columns(grid: Grid, stack: int) -> list[int]:
    """Those headed as names, or else the first that holds words."""
    headings = grid.header.cells
    parts = find_columns(headings, FIRST_NAME)[:1] + find_columns(headings, LAST_NAME)[:1]
    others = [i for i in range(len(headings)) if i != stack and headings[i]]
    others.sort(key=lambda i: any(_amount(row.cell(i)) for row in grid.rows[:1]))
    return parts if parts[1:] else (find_columns(headings, NAMES) + parts + others)[:1]


def _check_not_cut(header: Row, rows: list[Row], stack: int, names: list[int]) -> None:
    """In ``Ann,12,500`` and ``Ann 12,500`` the stack may have been cut at its comma."""
    after_words = stack > 0 and not all(_amount(row.cell(stack - 1)) for row in rows[:9])
    for left in (stack, stack - 1) if after_words else (stack,):
        cut, whole = [], False
        for row in rows:
            before, after = row.cell(left)[-MAX_LINE:], row.cell(left + 1)[:MAX_LINE]
            joins = _CUT.search(f"{before.rpartition(COMMA)[2]},{after.partition(COMMA)[0]}")
            if joins and not RANK.fullmatch(before) and joins[0] in row.text:
                cut.append(row)
            elif _amount(after) or left + 1 in names:
                whole = True
        if cut and not whole:
            fault = f"may have a number cut at its comma: if not, give {_choose(stack)}; if so, "
            raise refusal(cut[0], f"{fault}quote each stack, or remove line {header.line}")


def _entries(rows: list[Row], names: list[int], stack: int) -> list[Entry]:
    entries = []
    for row in rows:
        name, cell = " ".join(filter(None, map(row.cell, names))), row.cell(stack)
        if is_summary(_first(row)):
            name, cell = _first(row), cell or row.cells[-1]
        # A saved sheet has an apostrophe before a name that looks like a formula.
        name = name[1:] if name[:2] in ("'=", "'+", "'-", "'@") else name
        entries.append(Entry(row, name, _amount(cell) or cell))
    ranks = [RANK.match(entry.name) or is_summary(entry.name) for entry in entries]
    return list(map(_unranked, entries)) if all(ranks) else entries


def _unranked(entry: Entry) -> Entry:
    name = RANK.sub("", entry.name, count=1).lstrip(SEPARATORS)
    return entry._replace(name=name or entry.name)


def _amount(cell: str) -> str:
    """The cell without its remark if that leaves an amount, and otherwise nothing."""
    if readings(cell):
        return cell
    bare = without_remark(cell) if len(cell) <= MAX_LINE else ""
    return bare if readings(bare) else ""


def _first(row: Row) -> str:
    return next(filter(None, row.cells), "")


def _choose(column: int) -> str:
    return option("stack_column", str(column + 1))

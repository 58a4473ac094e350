"""Lines, as reports and people write them.

    line = [rank] name [separator] amount [remark]  |  [rank] name "(" amount ")"

Every line has the same of these two shapes, and all have a rank or none has.
"""

import re
from typing import NamedTuple

from cardodds.errors import InputError, option
from cardodds.poker.stackfile.rows import (
    MAX_LINE,
    NO_PLAYERS,
    NO_STACK,
    REWRITE,
    Entry,
    Found,
    Marks,
    check_first_player,
    check_titles,
    is_summary,
    refusal,
    set_apart,
    small_ranks,
)
from cardodds.reading.numbers import AMOUNT, CHIPS, FLAGS, FREE_AMOUNT, RELATIVE, readings, written
from cardodds.reading.numerals import COMMA, POINT
from cardodds.reading.tables import MAX_PREAMBLE, Row, split_lines

RANK = re.compile(
    r"""
    (?P<label> (?: seat | player | место | игрок ) [ ]? \#? \d+ (?! \.?\w ) )
    | \# [ ]? \d+ \b | \d+ (?: st | nd | rd | th ) \b (?: [ ]place )? | \d+ [.)=] (?!\d) | [-*•] [ ]
    """,
    FLAGS,
)
SEPARATORS = " \t\xa0:=,;|/…–—-"
# A gap starts where its run of separators does, which keeps the search linear.
GAP = rf"(?<! [{SEPARATORS}] ) [{SEPARATORS}]+? | (?<!\.) \.{{3,}}+ [ ]?"
_PLAIN = re.compile(rf"(?P<name> .*? ) (?P<gap> {GAP} ) (?P<stack> {AMOUNT} ) \.?", FLAGS)
_BRACKETED = re.compile(rf"(?P<name> .*? ) (?P<gap> [(\[] ) (?P<stack> {AMOUNT} ) [)\]] \.?", FLAGS)
_REMARK = re.compile(
    rf"(?i) ?[(\[](?P<inside>[^()\[\]]*)[)\]]$|,?\s(?:[–—/|-] )?[\d.,]+ ?(?:{RELATIVE})$"
)
_WHOLE = re.compile(r"\d+|\d{1,3}([\s,.'’]\d{3})+")
_IN_CHIPS = re.compile(CHIPS, re.IGNORECASE)
_YEARS = range(2001, 2050)
_FAR_BELOW = 20


class Line(NamedTuple):
    """``gap`` is what parts the name from the stack, without spaces."""

    row: Row
    rank: str
    name: str
    gap: str
    stack: str

    @property
    def shape(self) -> tuple[bool, bool]:
        return bool(self.rank), self.gap in ("(", "[")


def read_lines(text: str, mark: str | None) -> Found:
    rows = list(split_lines(text))
    titles = _titles(rows)
    lines = []
    for row in rows[len(titles) :]:
        if not (line := _line(row)):
            raise refusal(row, NO_STACK)
        lines.append(line)
    players = [line for line in lines if not is_summary(line.name)]
    if _starts_with_title(players):
        titles.append(players.pop(0).row)
    players = _without_bare_ranks(players)
    _check_first(players[:MAX_PREAMBLE])
    for line in players:
        if line.shape != players[0].shape:
            raise refusal(line.row, f"is unlike line {players[0].row.line}: in each, {REWRITE}")
        _check_one_amount(line)
    _check_commas(players, mark)
    lines = players + [line for line in lines if is_summary(line.name)]
    return Found("lines", [Entry(line.row, line.name, line.stack) for line in lines], titles)


def listed_entry(row: Row) -> Entry:
    """A line of a list of amounts, which may be its total."""
    line = _line(row)
    if line and is_summary(line.name):
        return Entry(row, line.name, line.stack)
    return Entry(row, "", row.text.strip(SEPARATORS.removesuffix("-")))


def has_stack(row: Row) -> bool:
    return _line(row) is not None


def stack_marks(stack: str, text: str) -> Marks:
    """How a stack is written, at the end of this text."""
    digits = _WHOLE.fullmatch(stack)
    long = digits and sum(map(str.isdecimal, stack)) > 3
    return {
        "remark": not text.rstrip(' \t\xa0.,;|")]').endswith(stack),
        "unit": bool(written(stack).unit or _IN_CHIPS.search(stack)),
        "grouping of digits": stack.isdecimal() if long else None,
    }


def without_remark(text: str) -> str:
    """A remark is big blinds or per cent, or anything in brackets but another amount."""
    remark = _REMARK.search(text)
    inside = written(remark["inside"] or "") if remark else None
    if not remark or (inside and inside.values and not inside.relative):
        return text
    return text[: remark.start()]


def _line(row: Row) -> Line | None:
    if len(row.text) > MAX_LINE:
        return None
    text = row.text.strip(' \t\xa0,;|"')
    rank = RANK.match(text)
    rest = text[rank.end() :] if rank else text
    shorter = without_remark(rest)
    parts = (
        _PLAIN.fullmatch(without_remark(shorter))
        or _PLAIN.fullmatch(shorter)
        or _PLAIN.fullmatch(rest)
        or _BRACKETED.fullmatch(shorter)
        or _BRACKETED.fullmatch(rest)
    )
    if not parts:
        return None
    name, gap = " ".join(parts["name"].strip(SEPARATORS).split()), parts["gap"].strip(" \xa0")
    if rank and rank["label"] and not name:
        return Line(row, "", rank["label"], gap or ":", parts["stack"])
    return Line(row, rank[0] if rank else "", name, gap, parts["stack"])


def _titles(rows: list[Row]) -> list[Row]:
    """The rows above rank 1, or else above the first that has a rank or a stack."""
    top = [(_line(row), RANK.match(row.text)) for row in rows[:MAX_PREAMBLE]]
    ranked = next((i for i, (line, _) in enumerate(top) if line and line.rank), 0)
    first = top[ranked][0] if top else None
    totals = any(line and is_summary(line.name) for line, _ in top[:ranked])
    from_one = first and "".join(filter(str.isdecimal, first.rank)) == "1"
    above, below = (sum(bool(line) for line, _ in part) for part in (top[:ranked], top[ranked:]))
    if from_one and not totals and above < min(2, below):
        return rows[:ranked]
    count = next((i for i, (line, rank) in enumerate(top) if line or rank), None)
    if count is None:
        numbered = (row for row in rows if any(map(str.isdecimal, row.text)))
        raise refusal(row, NO_STACK) if (row := next(numbered, None)) else InputError(NO_PLAYERS)
    first = top[count][0]
    check_titles(rows[:count], rows[count:], first.gap if first else "")
    return rows[:count]


def _without_bare_ranks(lines: list[Line]) -> list[Line]:
    """A number with no mark is a rank if every line starts with a small one."""
    rests = [line.name.lstrip("0123456789") for line in lines]
    ranks = [line.name.removesuffix(rest) for line, rest in zip(lines, rests, strict=True)]
    if not (small_ranks(ranks) and all(rest and rest[0] in SEPARATORS for rest in rests)):
        return lines
    return [
        line._replace(rank=rank, name=rest.lstrip(SEPARATORS))
        for line, rank, rest in zip(lines, ranks, rests, strict=True)
    ]


def _starts_with_title(lines: list[Line]) -> bool:
    """Whether position and punctuation both show that a line like ``Spring Open 7`` is a title."""
    if not lines[2:] or lines[0].rank or lines[0].gap:
        return False
    first, *rest = lines
    apart = set_apart(first.row, [line.row for line in rest[:2]])
    return apart and all(line.gap or line.rank for line in rest)


def _check_first(lines: list[Line]) -> None:
    """Refuse a first line that may be a title. One that has a rank is none."""
    if not lines[1:] or lines[0].rank:
        return
    first, rest = lines[0], _without_bare_ranks(lines[1:])
    if not first.gap and _numbers_an_event(first.stack, rest):
        raise refusal(first.row, "may be a title: remove it, or put a colon after each name")
    check_first_player([line.row for line in lines], list(map(_marks, [first, *rest])))


def _marks(line: Line) -> Marks:
    # A number in a name needs its colon, whatever the other lines have.
    forced = line.gap in (":", "=") and FREE_AMOUNT.search(line.name)
    marks: Marks = {"rank": bool(line.rank), "separator": None if forced else line.gap[:1]}
    return marks | stack_marks(line.stack, line.row.text)


def _numbers_an_event(number: str, players: list[Line]) -> bool:
    """Whether it is a year, or has one or two digits and is far below every stack."""
    if not number.isdecimal():
        return False
    stacks = (max(readings(line.stack).values(), default=0) for line in players)
    far_below = len(number) < 3 and all(stack > _FAR_BELOW * int(number) > 0 for stack in stacks)
    return far_below or int(number) in _YEARS


def _check_one_amount(line: Line) -> None:
    """Only a colon keeps a number in a name. Ann 12 500 has two readings, and Ann 12 000 one."""
    named = line.gap in (":", "=") and ":" not in line.name
    if not named and not RANK.fullmatch(line.name) and FREE_AMOUNT.search(line.name):
        raise refusal(line.row, f"has more than one amount: {REWRITE}")
    groups = [word for word in line.stack.split(" ") if word[:1].isdecimal()][1:]
    if not line.gap and groups and (groups[1:] or not groups[0].startswith("0")):
        raise refusal(line.row, f"may have one amount or two: {REWRITE}")


def _check_commas(lines: list[Line], mark: str | None) -> None:
    """A comma in a stack may part two cells: in Ann,12,500, Ann 12,5 or Team 1,500 Team 2,300."""
    doubtful = [line for line in lines if COMMA in line.stack and line.gap in ("", "-", COMMA)]
    cells = any(line.gap == COMMA and f",{line.stack}" in line.row.text for line in lines)
    repeated = len({line.name for line in doubtful}) < len(doubtful)
    for line in doubtful:
        if cells and line.gap != COMMA:
            raise refusal(line.row, f"may have one amount or two: {REWRITE}")
        decimal = POINT not in readings(line.stack) and line.stack.replace(COMMA, "").isdecimal()
        if (cells or repeated or decimal) and mark != (COMMA if decimal else POINT):
            choice = option("decimal", "comma" if decimal else "point")
            fault = f"may have one stack, {line.stack}, or two cells: if one, give {choice}"
            raise refusal(line.row, f"{fault}; if two, put a header such as name,stack above")

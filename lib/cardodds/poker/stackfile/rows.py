"""What the formats share: a player's row, and the rules for titles and totals."""

import re
from decimal import Decimal
from typing import NamedTuple

from cardodds.errors import InputError
from cardodds.reading.numbers import quoted, readings
from cardodds.reading.tables import Row, find_columns

MAX_LINE = 1_000
REWRITE = "leave only the name, a colon and the stack, or remove the line"
NO_STACK = f"has no stack that can be read: {REWRITE}"
NO_PLAYERS = "there are no players: each needs a line such as Ann: 12500"

TOTAL = re.compile(
    r"(?i)((grand )?totals?|totale|sum|summe|gesamt|zusammen|итого|всего|сумма|(?=chips in))"
    r"( (chips|chip count|фишек|prizes|prize ?pool))?( ?(chips )?in play)?:?"
)
AVERAGE = re.compile(r"(?i)(average|avg\.?|средний)( stacks?| chips| стек)?:?")
# These are refused: a report may list them among the players, and a player may be called so.
CAPTION = re.compile(
    r"(?i)(blinds|antes?|mean|median|level|table|day|"
    r"(total )?(prize ?pool|entries|entrants|players)( left)?|"
    r"(side |main )?pot|\w+ prize|buy-?in|starting stack|блайнды|анте|уровень|стол|призовой фонд):?"
)
# A digit in one of the last two words, a delimiter at the end, or a long number that is not money.
_LIKE_A_PLAYER = re.compile(r"\d\S*$|\s\d\S* \S+$|[,;|\t]$|(?<![$€£\d,.])\d[\d,.]{2}")
# A heading in a later line counts only if none is in an earlier one.
NAMES = (
    r"(player ?|full |screen ?|nick ?|user ?)?names?|nick|имя|фио|ник",
    r"players?|игроки?|участник|spieler|joueur|jugador",
)

Marks = dict[str, object]
"""How a row is written, by the word for each thing. None stands for what the row cannot show."""


class Entry(NamedTuple):
    """A row's name and stack, still as text."""

    row: Row
    name: str
    stack: str


class Found(NamedTuple):
    """A format's name, the rows that it read, and those that it passed over."""

    format: str
    entries: list[Entry]
    passed: list[Row]


def refusal(row: Row, fault: str) -> InputError:
    return InputError(f"line {row.line}, {quoted(row.text)}, {fault}")


def is_title(text: str) -> bool:
    """Whether a line cannot be a player whose stack is missing or mistyped."""
    return not _LIKE_A_PLAYER.search(text[:MAX_LINE])


def check_titles(titles: list[Row], rows: list[Row], separator: str) -> None:
    """Above a list with no header, a title that may be a player needs an empty line below it."""
    if titles and set_apart(titles[-1], rows):
        return
    for row in titles:
        cells = row.text.removesuffix(":").split(separator or "\n")
        parted = (cells[1:] or row.width > 1) and not find_columns(cells, NAMES)
        if parted or not is_title(row.text):
            raise refusal(row, NO_STACK)


def check_first_player(rows: list[Row], marks: list[Marks]) -> None:
    """Refuse a first row that stands apart, or differs from the others in a way that they agree.

    One row below is no pattern, and no table if the first is a title.
    """
    if not rows[2:]:
        return
    if set_apart(rows[0], rows[1:]):
        raise refusal(rows[0], "may be a title: remove it, or else the gap below it")
    for what, first in marks[0].items():
        below = {each[what] for each in marks[1:]} - {None}
        if first is not None and len(below) == 1 and first not in below:
            fault = f"may be a title, as it differs from the rows below in its {what}"
            raise refusal(rows[0], f"{fault}: remove it, or write it as they are written")


def set_apart(row: Row, below: list[Row]) -> bool:
    """Whether an empty line follows the row, in a text that does not have one after every row."""
    first, second = below[0].line, below[1].line if below[1:] else below[0].line + 1
    return first - row.line > second - first


def small_ranks(texts: list[str]) -> bool:
    """Whether these could number the rows, or the seats at a table."""
    last = max(len(texts), 10)
    return all(text.isdecimal() and len(text) < 7 and int(text) <= last for text in texts)


def is_summary(name: str) -> bool:
    return bool(TOTAL.fullmatch(name) or AVERAGE.fullmatch(name))


def check_total(total: Entry, due: Decimal, of: str) -> None:
    if due not in readings(total.stack).values():
        raise refusal(total.row, f"is not the sum of the {of}, {due:,}: correct it or remove it")


def passing_over(rows: list[Row]) -> str:
    """The end of a sentence that says how a text was read."""
    rows = sorted(rows)
    named = [f"line {row.line} ({quoted(row.text.rstrip(',;'))})" for row in rows[:3]]
    if rows[3:]:
        named[2:] = [f"{len(rows) - 2:,} more lines"]
    return f", passing over {' and '.join(named)}" if rows else ""

"""The players in a file or a paste: its rows, less the titles and totals."""

import re
from decimal import Decimal
from itertools import islice, pairwise
from statistics import mean

from cardodds.errors import InputError, LimitError
from cardodds.poker.amounts import MAX_PLAYERS
from cardodds.poker.stackfile import layouts
from cardodds.poker.stackfile.layouts import Written
from cardodds.reading import Warn
from cardodds.reading.lines import SEAT
from cardodds.reading.numbers import SIGN, read_numbers, size
from cardodds.reading.tables import MAX_PREAMBLE, check_length, find_columns, find_grid, plain_text

_TOTAL = re.compile(
    r"(?i)((grand |sub)?totals?|sum|summe|gesamt|итого|всего|сумма|(?=chips in))"
    r"( ?(chips|chip count|фишек))?( in play)?:?"
)
_ASIDE = re.compile(
    r"(?i)((average|avg\.?|mean|median|средний)( stack| chips| chip count| стек)?|blinds|antes?|"
    r"(total )?(prize ?pool|entries|entrants)|players( left| remaining)?|buy-?in|(small|big) blind|"
    r"starting stack|rebuys|(\w+ )?(prize|payout)|bounty|rake|(main |side |total )?pot( size| \d)?|"
    r"банк|блайнды|анте|призовой фонд|(table|level|day|стол)( #?\d+)?):?"
)
_TITLE = re.compile(
    r"(?i)\b(table|final|tournament|event|results|level|blinds|стол|финал|турнир)\b|^day\b|"
    r"\bday \d\w? |\d+[-./]\d\d?[-./]\d\d"
)
_YEAR = r"\b(199\d|20(?!00)[0-4]\d)\b"
_SPOILT = re.compile(r"(?i)\d\S\d|\d\S*$|\d.* \d|\d mil|\b(nan|inf|n/a|null)$|#\w+[!?]")
_NUMBERED = re.compile(rf"(?i)(?!{SEAT}$).*(?:\b| [^\W\d])([1-9]\d*)\b(?![^(]*\))")


def read_players(
    text: str, mark: str | None, wanted: tuple[str | None, str | None], warn: Warn
) -> tuple[list[str], list[Decimal]]:
    """The names, empty where there is none, and the stacks."""
    too_many = f"a table stops at {MAX_PLAYERS:,} players"
    check_length(text, MAX_PLAYERS + MAX_PREAMBLE, too_many)
    if len(stack_lines(text)) > MAX_PLAYERS:
        raise LimitError(too_many)
    text = _players_part(plain_text(text), warn)
    if grid := find_grid(text, layouts.is_header, wanted):
        found = layouts.in_columns(grid, wanted, warn)
    elif grid := layouts.guess_grid(text):
        found = _below_titles(layouts.in_columns(grid, wanted, warn), warn)
    else:
        found = _below_titles(layouts.in_lines(text, mark, warn), warn)
    rows = []
    for entry in found:
        if _ASIDE.fullmatch(entry.name) or (_TOTAL.fullmatch(entry.name) and not size(entry.stack)):
            warn(f"line {entry.row.line}, {entry.name!r}, is not read as a player")
        elif entry.fault:
            raise InputError(f"line {entry.row.line} {entry.fault}")
        else:
            rows.append(entry)
    if not rows:
        raise InputError("there are no players: each needs a line such as Ann,12500")

    def each(i: int) -> str:
        return f"line {rows[i].row.line}: the stack of {rows[i].name or f'player {i + 1}'}"

    quoted = bool(grid and grid.delimiter == "," and re.search(r'\d"', text))
    stacks = read_numbers([row.stack for row in rows], each, mark=mark, usual=quoted, warn=warn)
    for index in reversed(_totals(rows, stacks, warn)):
        del rows[index], stacks[index]
    _mention_odd(rows, stacks, warn)
    # A saved sheet has an apostrophe before a name that looks like a formula.
    return [e.name[1:] if e.name[:2] in ("'=", "'+", "'-", "'@") else e.name for e in rows], stacks


def stack_lines(text: str) -> list[str]:
    """The lines that seem at a glance to be players, for refusing too many of them at once."""
    found = re.finditer(r"(?m)^[^\d\n]*+\d.{,200}", text.replace("\r", "\n"))
    lines = [line[0] for line in islice(found, MAX_PLAYERS + MAX_PREAMBLE)]
    ends = [
        s for s in lines[:9] + lines[-9:] if _TITLE.search(s) or _TOTAL.match(s) or _ASIDE.match(s)
    ]
    return lines[len(ends) :]


def _players_part(text: str, warn: Warn) -> str:
    """Of a hand history, the seats, and of a printed sheet, what is above the notes."""
    seats = re.search(r"(?m)^Seat \d+: .* in chips.*(\s+Seat \d+: .* in chips.*)*", text)
    if seats and seats[0].strip() != text.strip() and " in chips" not in text[seats.end() :]:
        warn("only the seats of the hand are read, with the stacks before any bets")
        return "\n" * text.count("\n", 0, seats.start()) + seats[0]
    sheet, _, notes = text.rstrip().rpartition("\n\n")
    return sheet if re.search(r"players? with \S+ chips in play\.", notes) else text


def _below_titles(found: list[Written], warn: Warn) -> list[Written]:
    """Skip to the first player. A line that may be a player with a spoilt stack is not skipped."""
    for first, ((row, name, stack, fault), below) in enumerate(pairwise(found)):
        said = row.text if fault or name == stack else f"{name} {stack}".strip()
        gaps = [b.row.line - a.row.line > 1 for a, b in pairwise(found[first : first + 3])]
        titled, apart = _TITLE.search(said), gaps[0] and not any(gaps[1:])
        dated = re.fullmatch(_YEAR, stack) or len(stack) < min(3, len(below.stack) - 1)
        if re.match(r"\W?\d", stack) and not (titled and dated):
            doubtful = titled or gaps == [True, False] or dated or name.count(" ") > 1
            if name and doubtful and not _TOTAL.match(name):
                warn(f"line {row.line}, {said!r}, is read as a player; remove it if it is a title")
            return found[first:]
        blank = row.width > len(row.cells) == 1 and not gaps[0] and name.count(" ") < 2
        if (blank or _SPOILT.search(re.sub(_YEAR, "", said))) and not (titled or apart):
            fault += ", or if it is a title, put a blank line under it" * bool(fault)
            return [Written(row, name, stack, fault), *found[first + 1 :]]
        if re.search(r"\d", said) or not find_columns([said], layouts.STACKS):
            warn(f"line {row.line}, {said[:80]!r}, has no stack and is read as a title")
    return found[-1:]


def _totals(rows: list[Written], stacks: list[Decimal], warn: Warn) -> list[int]:
    """Where the totals are. One that is called so must be right."""
    totals = [i for i, entry in enumerate(rows) if _TOTAL.fullmatch(entry.name)]
    for i in totals[:MAX_PREAMBLE]:
        due = sum(stacks[j] for j in range(i or len(rows)) if j not in totals[:MAX_PREAMBLE])
        if stacks[i] != due:
            raise InputError(
                f"line {rows[i].row.line}: {rows[i].name!r} is {stacks[i]:,f}, but the stacks"
                f"{' above' * bool(i)} add up to {due:,}; remove it, or rename the player"
            )
    if rows[0].name and not rows[-1].name and stacks[-1] == sum(stacks[:-1]):
        warn(f"line {rows[-1].row.line} has no name and is read as the total")
        totals.append(len(rows) - 1)
    return totals


def _mention_odd(rows: list[Written], stacks: list[Decimal], warn: Warn) -> None:
    """No row that may be something else becomes a player in silence."""
    odd = {}
    for why, marks in [
        ("has no name", [not entry.name for entry in rows]),
        ("is money among chips", [bool(rows[2:3] and SIGN.search(entry.stack)) for entry in rows]),
    ]:
        if any(marks) and not all(marks):
            odd[marks.index(True)] = why
    if rows[1:] and all(entry.stack.split()[0] == str(n) for n, entry in enumerate(rows, 1)):
        odd[0] = "starts a run like seats or ranks"
    for (row, name, stack, _), chips in zip(rows, stacks, strict=True):
        if (number := _NUMBERED.match(name)) and f"{name}:" not in row.text:
            joined = f"{name} {stack}" in row.text or (
                f"{name},{stack}" in row.text and len(stack) == 3
            )
            if joined or size(number[1]) > chips:
                warn(f"line {row.line} is read as {name!r} with {stack} chips; a colon confirms it")
                break
    for i, others in [(0, stacks[1:]), (-2, stacks[:-2]), (-1, stacks[:-1])]:
        if others[1:] and stacks[i] == sum(others):
            odd[i] = "is the sum of other stacks"
        elif i == -1 and len(set(others)) > 1 and abs(stacks[i] - mean(others)) < 1:
            odd[i] = "is the mean of other stacks"
    for i, why in odd.items():
        row = rows[i].row
        warn(f"line {row.line}, {row.text[:80]!r}, {why}; remove it if it is not a player")

"""Rows that are no players, such as titles and totals. None is dropped or kept in silence."""

import re
from decimal import Decimal
from itertools import islice, pairwise
from statistics import mean

from cardodds.errors import InputError
from cardodds.poker.stackfile import layouts
from cardodds.poker.stackfile.layouts import Written
from cardodds.reading import Warn
from cardodds.reading.lines import SEAT
from cardodds.reading.numbers import SIGN, size
from cardodds.reading.tables import MAX_PREAMBLE, find_columns

_TOTAL = re.compile(
    r"(?i)((grand |sub)?totals?|sum|summe|gesamt|итого|всего|сумма|(?=chips in))"
    r"( ?(chips|chip count|фишек))?( in play)?:?"
)
_ASIDE = re.compile(
    r"(?i)((average|avg\.?|mean|median|средний)( stacks?| chips| chip count| стек)?|blinds|блайнды|"
    r"(total )?(prize ?pool|entries|entrants|players)( left| remaining)?|buy-?in|(small|big) blind|"
    r"starting stack|rebuys|\w+ (prize|payout|pot)|призовой фонд):?"
)
_SECTION = re.compile(r"(?i)(table|level|стол) (#?\d+ \S*|\d\d?)")
# A name that starts so may be a player's, but more likely is not.
_UNLIKELY = re.compile(
    r"(?i)(total|average|prizes?|payouts?|remaining|hand|day|level|antes?|pot|rake|bounty|[bs]b|\d+(st|nd|rd|th)|"
    r"preispool|durchschnitt|банк|анте|призовые|уровень)\b"
)
_DATE = r"\d+[-./]\d\d?[-./]\d\d+"
_TITLE = re.compile(
    r"(?i)\b(table|final|tournament|event|results|level|blinds|стол|финал|турнир)\b|^day\b|"
    rf"\bday \d\w? |{_DATE}"
)
_YEAR = r"\b(199\d|20(?!00)[0-4]\d)\b"
_SPOILT = re.compile(r"(?i)\d\S\d|\d\S*$|\d.* \d|\d mil|\b(nan|inf|n/a|null)$|#\w+[!?]")
_NUMBERED = re.compile(rf"(?i)(?!{SEAT}$).*(?:\b| [^\W\d])([1-9]\d*)\b(?![^(]*\))")


def is_stray(line: str) -> bool:
    """Whether a line seems at a glance to be no player."""
    return bool(_TITLE.search(line) or _TOTAL.match(line) or _ASIDE.match(line))


def without_asides(found: list[Written], warn: Warn) -> list[Written]:
    """The players and the totals. Any other row must say in its name what it is."""
    rows = []
    for entry in found:
        total = _TOTAL.fullmatch(entry.name)
        aside = _ASIDE.fullmatch(entry.name) or _SECTION.fullmatch(f"{entry.name} {entry.stack}")
        if aside or (total and not size(entry.stack)):
            warn(f"line {entry.row.line}, {entry.name!r}, is not read as a player")
        elif entry.fault and not total:
            raise InputError(f"line {entry.row.line} {entry.fault}")
        else:
            rows.append(entry)
    return rows


def below_titles(found: list[Written], warn: Warn) -> list[Written]:
    """Skip to the first player. A line that may be a player with a spoilt stack is not skipped."""
    for first, (entry, below) in enumerate(pairwise(found[:MAX_PREAMBLE])):
        row, name, stack, fault, _ = entry
        said = (row.text if fault or name == stack else f"{name} {stack}".strip())[:80]
        gaps = [b.row.line - a.row.line > 1 for a, b in pairwise(found[first : first + 3])]
        titled, apart = _TITLE.search(said), gaps[0] and not any(gaps[1:])
        dated = re.fullmatch(rf"{_YEAR}|{_DATE}", stack) or len(stack) < min(
            3, len(below.stack) - 1
        )
        if re.match(r"\W?\d", stack) and not (fault or (titled and dated)):
            doubtful = (
                titled or gaps == [True, False] or re.fullmatch(_YEAR, stack) or name.count(" ") > 2
            )
            if name and doubtful and "label" not in entry.order and not _TOTAL.match(name):
                warn(f"line {row.line}, {said!r}, is read as a player; remove it if it is a title")
            return found[first:]
        blank = row.width > len(row.cells) == 1 and not gaps[0] and name.count(" ") < 2
        title = (titled or apart) and (dated or SIGN.search(stack) or not size(stack))
        if (blank or _SPOILT.search(re.sub(_YEAR, "", said))) and not title:
            return found[first:]
        if re.search(r"\d", said) or not find_columns([said], layouts.STACKS):
            warn(f"line {row.line}, {said!r}, has no stack and is read as a title")
    return found[min(len(found), MAX_PREAMBLE) - 1 :]


def find_totals(rows: list[Written], stacks: list[Decimal], warn: Warn) -> list[int]:
    """Where the totals are. One that is called so must be right."""
    totals = [i for i, entry in enumerate(rows) if _TOTAL.fullmatch(entry.name)]
    checked = set(totals[:MAX_PREAMBLE])
    for i in sorted(checked):
        due = sum(stacks[j] for j in range(i or len(rows)) if j not in checked)
        if stacks[i] != due:
            raise InputError(
                f"line {rows[i].row.line}: {rows[i].name!r} is {stacks[i]:,f}, but the stacks"
                f"{' above' * bool(i)} add up to {due:,}; remove it, or rename the player"
            )
    if rows[0].name and not rows[-1].name and stacks[-1] == sum(stacks[:-1]):
        warn(f"line {rows[-1].row.line} has no name and is read as the total")
        totals.append(len(rows) - 1)
    return totals


def check_names(rows: list[Written], warn: Warn) -> None:
    """A number in a name may be the stack or a part of it. In most names it is another column."""
    doubts: dict[str, str] = {}
    for row, name, stack, *_ in rows:
        if (number := _NUMBERED.match(name)) and f"{name}:" not in row.text:
            gaps = (" ", ",", ", ") if re.match(r"\d{3}\b", stack) else (" ",)
            if size(number[1]) > size(stack) or any(name + g + stack in row.text for g in gaps):
                doubt = f"line {row.line} may be {name!r} with {stack} chips"
                doubts.setdefault(re.sub(r"\d", "", name), doubt)
    for doubt in islice(doubts.values(), 1):
        if 2 * len(doubts) > len(rows) > 1:
            raise InputError(f"{doubt}, or have two amounts: {layouts.REWRITE}")
        warn(f"{doubt}, and is read so; a colon after the name confirms it")


def mention_odd(rows: list[Written], stacks: list[Decimal], warn: Warn) -> None:
    """No row that may be something else becomes a player in silence."""
    odd = {}
    for why, marks in [
        ("has no name", [not entry.name for entry in rows]),
        ("is money among chips", [bool(rows[2:3] and SIGN.search(entry.stack)) for entry in rows]),
        ("has an unlikely name", [bool(_UNLIKELY.match(entry.name)) for entry in rows]),
    ]:
        if any(marks) and not all(marks):
            odd[marks.index(True)] = why
    if rows[1:] and all(entry.stack.split()[0] == str(n) for n, entry in enumerate(rows, 1)):
        odd[0] = "starts a run like seats or ranks"
    for i, others in [(0, stacks[1:]), (-2, stacks[:-2]), (-1, stacks[:-1])]:
        if others[1:] and stacks[i] == sum(others):
            odd[i] = "is the sum of other stacks"
        elif i != -2 and len(set(others)) > 1 and abs(stacks[i] - mean(others)) < 1:
            odd[i] = "is the mean of other stacks"
        elif i != -2 and others[1:] and 0 < 20 * stacks[i] < min(others):
            odd[i] = "is far smaller than the other stacks"
    for i, why in odd.items():
        row = rows[i].row
        warn(f"line {row.line}, {row.text[:80]!r}, {why}; remove it if it is not a player")

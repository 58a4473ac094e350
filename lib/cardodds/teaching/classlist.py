"""Reading a class list: a platform's export, a plain table, or one name a line."""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from cardodds.errors import InputError, LimitError, option
from cardodds.reading import located
from cardodds.reading.files import AUTO
from cardodds.reading.tables import MAX_PREAMBLE, Row, is_comment, read_rows
from cardodds.teaching.columns import Person, find_who
from cardodds.teaching.platforms import TOTAL, Table, find_table, header_test
from cardodds.teaching.roster import MAX_BYTES, MAX_NAME, MAX_STUDENTS, Student, enrol

LINES = "one name a line"

_TITLE = re.compile(r"(?i).*:|.*\b(class|list|roster|group|students|список|групп\w+)\b.*")
# A name may end in a number that tells namesakes apart, but has none inside it.
_NO_NAME = re.compile(r"[:@]|,.*,|(?<!\S)\d+\S*\s")
_COLUMNS = re.compile(r"[\t;|]|,(?!\s)|,.*[\d@]|,.*,.*,|\w \w+,.*,")
_HEAD_IT = "put a line that says 'Name' above the first student"


class ClassList(NamedTuple):
    students: list[Student]
    format: str
    passed_over: list[Row]


def read_class(
    path: Path,
    *,
    encoding: str = AUTO,
    name_column: str | None = None,
    id_column: str | None = None,
) -> ClassList:
    """A student who has no name in the list is called by number or address."""
    is_header = header_test([name_column, id_column], _says_who)
    found = read_rows(
        path,
        is_header=is_header,
        encoding=encoding,
        most_rows=MAX_STUDENTS + MAX_PREAMBLE,
        most_bytes=MAX_BYTES,
        keep_comments=True,
    )
    rows = [row for row in found if not is_comment(row)]
    with located(path):
        if table := find_table(rows, is_header, name_column=name_column, id_column=id_column):
            people, kind, passed_over = _from_table(table), table.layout.format, table.passed_over
        elif name_column or id_column:
            raise InputError(f"no line has the heading {name_column or id_column!r} beside others")
        else:
            people, kind = _from_lines(rows), LINES
            passed_over = [row for row in rows if row.line not in people]
        for line, person in people.items():
            if not person.name:
                raise InputError(f"line {line}: the name is missing")
            if len(person.name) > MAX_NAME:
                raise LimitError(f"line {line}: a name stops at {MAX_NAME} characters")
        students = enrol(people)
    if not students:
        raise InputError(f"{path} holds no names: give one name a line")
    return ClassList(students, kind, sorted([*passed_over, *filter(is_comment, found)]))


def _says_who(cells: list[str]) -> bool:
    return bool(find_who(cells).columns)


def _from_table(table: Table) -> dict[int, Person]:
    header, who = table.header, table.layout.who
    if who.half_a_name:
        heading = header.cells[who.names[0]]
        raise InputError(
            f"line {header.line}: {heading!r} is only half a name: head the other half, head this "
            f"column 'Name', or give {option('name_column', who.names[0] + 1)}"
        )
    by_number = not find_who(header.cells).names and not who.names
    if by_number and len(who.columns) < len(header.cells):
        raise InputError(
            f"line {header.line}: no column of names is found: head it 'Name', or give "
            + option("name_column", "N")
        )
    people = {}
    for row in table.rows:
        if len(row.cells) > len(header.cells):
            remedy = "put quotation marks round a name that has a comma"
            raise InputError(f"line {row.line}: there are more cells than headings, so {remedy}")
        person = who.person(row, ours=header.cells[:2] == ["name", "id"])
        if who.names and person.name == header.cells[who.names[0]]:
            raise InputError(f"line {row.line} is a second heading: head the names with 'Name'")
        called = (person.id or person.email or person.login) if by_number else person.name
        people[row.line] = person._replace(name=called)
    return people


def _from_lines(rows: list[Row]) -> dict[int, Person]:
    rows = [row for row in rows if not re.match(r"#(?!\s?\d)", row.text)]
    headings = [i for i, row in enumerate(rows) if _says_who([row.text])]
    for row in rows[:MAX_PREAMBLE]:
        if "  " in row.text and _says_who(re.split("  +", row.text)):
            raise InputError(f"line {row.line} has columns parted by spaces: use commas or tabs")
    if headings[1:]:
        raise InputError(f"line {rows[headings[1]].line} is a second heading: remove one")
    at = headings[0] if headings else -1
    if at > 1 and rows[at].line == rows[at - 1].line + 1:
        raise InputError(
            f"line {rows[at - 1].line} may be a title or a student: move it below the heading, or "
            "put an empty line after it"
        )
    names = {row.line: _lone_name(row) for row in rows[at + 1 :]}
    names = {line: name for line, name in names.items() if not TOTAL.fullmatch(name)}
    if not headings:
        _check_shapes(names)
    numbers = bool(headings) and find_who([rows[at].text]).id is not None
    return {
        line: Person(name, id=name if numbers else "", email=name if "@" in name else "")
        for line, name in names.items()
    }


def _check_shapes(names: dict[int, str]) -> None:
    """With no heading, nothing may be a title or a remark."""
    if len(names) < 2:
        return
    first, gaps = next(iter(names)), [b - a > 1 for a, b in pairwise(names)]
    if _TITLE.fullmatch(names[first][:MAX_NAME]) or (gaps[0] and gaps[1:] and not any(gaps[1:])):
        raise InputError(f"line {first}: {names[first]!r} may be a title or a student: {_HEAD_IT}")
    odd = [line for line, name in names.items() if _NO_NAME.search(name[:MAX_NAME])]
    if 0 < len(odd) < len(names):
        raise InputError(
            f"line {odd[0]}: {names[odd[0]][:80]!r} is unlike the other names: remove it, or "
            + _HEAD_IT
        )


def _lone_name(row: Row) -> str:
    """A line of a plain list. "Lee, Ann" is one name, while "Ann,85" is a row of a table."""
    name = re.sub(r"^#\s?\d+[.:)]?\s+", "", row.text)
    if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', name):
        return quoted[1].replace('""', '"').strip()
    if _COLUMNS.search(name[:1000]):
        raise InputError(
            f"line {row.line} has several columns, or several students: give one name a line, or "
            "head the column of names with 'Name'"
        )
    return name

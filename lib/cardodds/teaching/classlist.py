"""Finding the names and student numbers in a class list or a gradebook's export."""

import re
from collections.abc import Sequence
from itertools import pairwise

from cardodds.errors import InputError
from cardodds.reading import Warn
from cardodds.reading.tables import Grid, Row, chosen_column, find_columns, find_grid, split_rows

# A line, a name, and a student number or nothing.
Found = tuple[int, str, str]

# Each list of headings runs from the surest to the loosest.
_WHOLE = (
    r"(student ?s? ?|full ?)?names?|фио( \w+)?|ф и о|фамилия имя( отчество)?",
    r"students?|pupils?|participants?|teilnehmer|студенты?|ученик",
)
_GIVEN = (r"(student s? ?)?(first ?names?|given ?names?|forenames?)|имя|vorname|prénom",)
_FAMILY = (r"(student s? ?)?(last ?name|family ?name|surname)|фамилия|nachname|nom",)
_NUMBER = r"(student|matri[ck]\w*) ?(id|id number|number|no|nummer|nr)|id number|orgdefinedid"
ID_HEADINGS = (rf"{_NUMBER}|номер зач\w+( книжки)?", "sis user id|sid", "id")
NO_STUDENT = re.compile(
    r"(?i)((class |overall )?(average|mean|median|total)|(max(imum)? )?points( possible)?|date|"
    r"test student|student, test|итого|всего|среднее|средний балл)(: ?\d*)?|\d+ students"
)
_UNLIKELY = re.compile(
    r"(?i)[:@]|,.*,|\b(name|class|list|roster|group|total|avg|durchschnitt|итого|список|групп\w+)\b"
)
_FIGURE = re.compile(r"(?<!\S)\d")
_ADVICE = "give one name a line, or head the column of names with 'Name'"


def find_students(
    text: str, name_column: str | None, id_column: str | None, warn: Warn
) -> list[Found]:
    """Whatever stands above the headings is a title."""
    grid = find_grid(text, lambda cells: bool(name_columns(cells)), [name_column])
    if not grid and (name_column or id_column):
        raise InputError(
            "no line has the heading 'Name' beside others: choose a column by its heading"
        )
    found = _from_table(grid, name_column, id_column, warn) if grid else _from_lines(text, warn)
    students, odd = [], []
    numbered = 2 * sum(bool(_FIGURE.search(name)) for _, name, _ in found) > len(found)
    for line, name, number in found:
        if name_columns([name]):
            raise InputError(f"line {line} is a second heading: {_ADVICE}")
        if NO_STUDENT.fullmatch(name):
            warn(f"line {line}, {name!r}, is not read as a student")
            continue
        if _UNLIKELY.search(name[:200]) or (_FIGURE.search(name) and not numbered):
            odd.append(f"line {line}, {name[:80]!r}")
        students.append((line, name, number))
    if odd:
        warn(f"{'; '.join(odd[:5])}: read as a student's name; remove or mend it if it is not one")
    return students


def name_columns(cells: list[str], rows: Sequence[Row] = ()) -> list[int]:
    """The columns that make up a name. Beside given names, "Name" may hold only surnames."""
    whole, given, family = (find_columns(cells, kind)[:1] for kind in (_WHOLE, _GIVEN, _FAMILY))
    if given and not family and (names := find_columns(cells, ["(student )?names?"])[:1]):
        repeats = [r.cell(given[0]) in r.cell(names[0]) and " " in r.cell(names[0]) for r in rows]
        family = names if 2 * sum(repeats) < len(rows) else []
    return (given or whole) + family if family else whole or given


def _from_table(grid: Grid, name: str | None, number: str | None, warn: Warn) -> list[Found]:
    headings, rows = grid.header.cells, grid.rows
    names = [chosen_column(headings, name)] if name else name_columns(headings, rows)
    for row in [row for row in grid.above if row.cells[1:]][-1:]:
        warn(f"line {row.line} and any above it are read as a title")
    if not (name or names[1:] or find_columns(headings, _WHOLE)):
        warn(f"line {grid.header.line}: {headings[names[0]]!r} alone is read as the name")
    # Beside a column called "Name", one called "Student" holds numbers.
    ids = [i for kind in (*ID_HEADINGS, "student") for i in find_columns(headings, [kind])]
    ids = [chosen_column(headings, number)] if number else ids
    column = next((i for i in ids if i not in names and any(row.cell(i) for row in rows)), None)
    # Canvas puts a row of settings between the headings and "Points Possible".
    settings = rows[1:] and not rows[0].cell(0) and rows[1].cell(0).casefold() == "points possible"
    found = []
    for row in rows[1:] if settings else rows:
        if len(row.cells) > len(headings):
            remedy = "put quotation marks round a name that has a comma"
            raise InputError(f"line {row.line}: there are more cells than headings, so {remedy}")
        summary = next(filter(NO_STUDENT.fullmatch, row.cells[: names[0]]), "")
        called = " ".join(filter(None, map(row.cell, names))) or summary
        # Brightspace puts # before a number, and a spreadsheet an apostrophe, to keep it text.
        found.append((row.line, called, row.cell(column).lstrip("#'")))
    return found


def _from_lines(text: str, warn: Warn) -> list[Found]:
    rows = list(split_rows(text))
    heading = next((i for i, row in enumerate(rows) if name_columns([row.text])), None)
    if heading and rows[heading].line == rows[heading - 1].line + 1:
        warn(f"line {rows[heading - 1].line} and any above it are read as a title")
    found = []
    for row in rows if heading is None else rows[heading + 1 :]:
        if re.match(r"#(?!\s?\d)", row.text):
            warn(f"line {row.line}, {row.text[:80]!r}, is read as a comment")
        else:
            found.append((row.line, _lone_name(row), ""))
    if found[1:] and heading is None:
        (line, first, _), gaps = found[0], [b[0] - a[0] > 1 for a, b in pairwise(found)]
        if first.endswith(":") or (gaps[0] and gaps[1:] and not any(gaps[1:])):
            remedy = "put a line that says 'Name' above the first student"
            raise InputError(f"line {line}: {first!r} may be a title or a student: {remedy}")
    return found


def _lone_name(row: Row) -> str:
    """A line of a plain list. "Lee, Ann" is one name, while "Ann,85" is a row of a table."""
    name = re.sub(r"^#\s?\d+[.:)]?\s+", "", row.text)
    if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', name):
        return quoted[1].replace('""', '"').strip()
    if re.search(r"[\t;|]|,(?!\s)|,.*[\d@]|,.*,.*,|\w \w+,.*,", name[:1000]):
        raise InputError(f"line {row.line} has several columns, or several students: {_ADVICE}")
    return name

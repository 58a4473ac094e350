"""The tables that a teacher opens or uploads: blank answers, marks, and their summary.

An upload has a student number only from the class list, since a slip in one that came with the
answers would give the mark to a classmate.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from cardodds.errors import InputError
from cardodds.teaching.judging import Verdict
from cardodds.teaching.roster import name_key
from cardodds.teaching.sheets.marking import Marked
from cardodds.teaching.sheets.problems import Sheet

Rows = list[list[str | int | None]]

SHEET_KEY = "sheet key"
COUNTED = (Verdict.RIGHT, Verdict.WRONG, Verdict.BLANK, Verdict.UNREAD, Verdict.TOO_FEW)


def blank_answers(sheets: Sequence[Sheet]) -> Rows:
    """A last column names each student's sheet, if the names alone do not."""
    ids = [question.id for question, _ in sheets[0].problems]
    students = [sheet.student for sheet in sheets]
    rows: Rows = [["name", "id", *ids, SHEET_KEY]]
    rows += [[student.name, student.id, *[None] * len(ids), student.key] for student in students]
    by_name = all(student.key == name_key(student.name) for student in students)
    return [row[:-1] for row in rows] if by_name else rows


def by_student(marked: Marked) -> Rows:
    """What has not been marked is left empty, never 0."""
    ids = [question.id for question in marked.questions]
    rows: Rows = [["id", "name", "score", "out_of", "unread", *ids, "notes"]]
    for script in marked.scripts:
        student = script.student
        points = [_points(mark.verdict) for mark in script.marks] or [None] * len(ids)
        totals = script.score, script.out_of, script.count(Verdict.UNREAD)
        name = student.name if student.id else student.label
        rows.append([student.id, name, *totals, *points, script.note])
    return rows


def by_question(marked: Marked) -> Rows:
    counts = Counter((m.question.id, m.verdict) for script in marked.scripts for m in script.marks)
    rows: Rows = [["id", "topic", *(verdict.replace(" ", "_") for verdict in COUNTED)]]
    return rows + [[q.id, q.topic, *(counts[q.id, v] for v in COUNTED)] for q in marked.questions]


def for_canvas(marked: Marked, title: str) -> Rows:
    """As lib/gradebook_importer.rb of canvas-lms reads it.

    Canvas tries a row's ID, SIS User ID, SIS Login ID and name, in that order. The ID is its own,
    so a student number put there could give the mark to somebody else.
    """
    rows: Rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["Points Possible", None, None, None, None, len(marked.questions)],
    ]
    for script in marked.scripts:
        student = script.student
        number = None if student.id == student.canvas_id else script.listed_number
        login = student.login or student.email
        rows.append([student.name, student.canvas_id, number, login, None, script.score])
    return rows


def for_moodle(marked: Marked, title: str) -> Rows:
    """As grade/import/csv/classes/load_data.php of Moodle reads it.

    Moodle gives the mark of a row with an empty identifier to the student of the row above, so
    only a column that is full is written. Students with no total yet are left out.
    """
    scripts = [script for script in marked.scripts if script.score is not None]
    identifiers = {
        "Email address": [script.student.email for script in scripts],
        "ID number": [script.listed_number or "" for script in scripts],
        "Username": [script.student.login for script in scripts],
    }
    full = {heading: column for heading, column in identifiers.items() if all(column)}
    if not full:
        lacking = next(script.student for script in scripts if not script.student.email)
        raise InputError(
            f"Moodle needs every student's address or number, and {lacking.label} has no address: "
            "add a column 'Email' or 'Student ID' to the class list, and run sheets again with "
            "--overwrite, or with --seed give that list as --names"
        )
    rows: Rows = [[*full, "Name", title]]
    for script, *identity in zip(scripts, *full.values(), strict=True):
        rows.append([*identity, script.student.name, script.score])
    return rows


PLATFORMS: dict[str, Callable[[Marked, str], Rows]] = {"canvas": for_canvas, "moodle": for_moodle}


def _points(verdict: Verdict) -> int | None:
    return None if verdict is Verdict.UNREAD else int(verdict is Verdict.RIGHT)

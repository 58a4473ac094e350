"""Marking a class's answers. Whatever cannot be read or matched is listed, and is not wrong."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from cardodds.errors import InputError
from cardodds.teaching.judging import Verdict, judge
from cardodds.teaching.roster import Student, same_number
from cardodds.teaching.sheets.attempts import Work, counted_work, possible_times
from cardodds.teaching.sheets.problems import Heading, Problem
from cardodds.teaching.sheets.register import ROUNDED_NUMBER, Register
from cardodds.teaching.sheets.responses import Response, Responses

# Answers marked against another sheet are still right now and then, by chance.
LUCKY_SHARE = 1 / 4
# Fewer wrong answers than this, to a question or from a listed student, are no sign of a mix-up.
ENOUGH = 3
# So many answers to one question, with no more than this share right, are no class's real work.
MANY, HOPELESS_SHARE = 20, 1 / 10
_UNCONFIRMED = (
    "few answers are right: check that the name is spelt as on the sheet, or give the class with "
    "--names"
)
_LOST = (Verdict.WRONG, Verdict.TOO_FEW)

ProblemOf = Callable[[Student, Heading], Problem]


@dataclass(frozen=True)
class Mark:
    """It is ``settled`` if the verdict is the teacher's."""

    question: Heading
    problem: Problem
    given: str
    verdict: Verdict
    remark: str = ""
    settled: bool = False


@dataclass(frozen=True)
class Script:
    """One student's work. With no row to mark, there are no marks."""

    student: Student
    out_of: int
    line: int | None = None
    marks: tuple[Mark, ...] = ()
    note: str = ""
    listed_number: str | None = None
    """From the class list. The student's ``id`` may have been typed with the answers."""

    @property
    def score(self) -> int | None:
        """There is none while an answer is unread."""
        return self.count(Verdict.RIGHT) if self.marks and not self.count(Verdict.UNREAD) else None

    def count(self, verdict: Verdict) -> int:
        return sum(mark.verdict is verdict for mark in self.marks)


@dataclass(frozen=True)
class Marked:
    """The scripts in order of student number, and the ``faults`` of the file as a whole."""

    questions: Sequence[Heading]
    scripts: list[Script]
    faults: list[str]

    @property
    def doubts(self) -> list[str]:
        """All that the teacher should look at."""
        return self.faults + [doubt for script in self.scripts for doubt in _doubts(script)]


def mark_class(
    responses: Responses,
    questions: Sequence[Heading],
    register: Register,
    problem_of: ProblemOf,
    *,
    origin: str,
    due: datetime | None = None,
    day_first: bool | None = None,
) -> Marked:
    """Mark these ``questions``. ``origin`` says how the sheets were made, for a message."""
    if due and not responses.timed:
        raise InputError(
            f"--due needs the time of each attempt, and this {responses.format} has none: "
            "add a column headed 'Timestamp'"
        )
    rows, faults = _rows_by_student(responses.rows, register)
    if not rows:
        raise InputError(f"no row can be marked; {faults[-1]}")
    times = possible_times(responses.rows, day_first)
    scripts = []
    for student in register.students:
        own = rows.get(student.key, [])
        work = counted_work(own, times, due)
        script = _script(student, work, questions, problem_of)
        if own and not student.id:
            script = replace(script, student=replace(student, id=own[-1].person.id or None))
        if register.listed:
            script = replace(script, listed_number=student.id)
        notes = [*_notes_on_identity(script, own, register), *work.notes]
        named = register.listed and all(register.knows_name(row.person, student) for row in own)
        if not named and _may_be_anothers(script.marks):
            script = _withheld(script, questions, "may be right on the sheet of another name")
            if not register.listed:
                notes.append(_UNCONFIRMED)
        scripts.append(replace(script, note="; ".join(notes)))
    scripts.sort(key=lambda script: _order(script.student.id))
    faults[:0] = [f"{c}, is no question of the sheet, and is not marked" for c in responses.unknown]
    if _by_luck([mark for script in scripts for mark in script.marks]):
        faults.append(f"few answers are right: check that the sheets were {origin}")
    else:
        faults += _doubted_questions(questions, scripts)
    hopeless = _hopeless_questions(questions, scripts)
    why = "may be right on other sheets or in another column, as hardly anybody's is right here"
    return Marked(questions, [_withheld(script, hopeless, why) for script in scripts], faults)


def _rows_by_student(
    rows: Sequence[Response], register: Register
) -> tuple[Mapping[str, list[Response]], list[str]]:
    """The rows under each student's key, and why each of the others is not marked."""
    found, refused = [], {}
    for row in rows:
        try:
            found.append((row, register.find(row.person)))
        except InputError as error:
            refused[row.line] = row, str(error)
    by_number = {s.key for row, s in found if row.person.id and not _is_another_number(row, s)}
    by_student = defaultdict(list)
    for row, student in found:
        # It may be the work of a namesake who is not in the list.
        if student.key in by_number and _is_another_number(row, student):
            refused[row.line] = row, f"{student.label} has another number, and has used it"
        else:
            by_student[student.key].append(row)
    faults = []
    for line, (row, reason) in sorted(refused.items()):
        who = f"{row.person.name[:80]} {(row.person.id or row.person.email)[:80]}".strip()
        faults.append(f"line {line}, {who!r}, is not marked: {reason}")
    return by_student, faults


def _is_another_number(row: Response, student: Student) -> bool:
    given = row.person.id
    if not given or not student.id or student.id == student.canvas_id:
        return False
    return same_number(given) != same_number(student.id) and not ROUNDED_NUMBER.fullmatch(given)


def _script(
    student: Student, work: Work, questions: Sequence[Heading], problem_of: ProblemOf
) -> Script:
    if work.given is None:
        return Script(student, len(questions), work.line)
    marks = (_mark(q, problem_of(student, q), work.given.get(q.id, [])) for q in questions)
    return Script(student, len(questions), work.line, tuple(marks))


def _notes_on_identity(script: Script, rows: list[Response], register: Register) -> list[str]:
    student, marks, notes = script.student, script.marks, []
    for row in rows:
        if not register.knows_name(row.person, student):
            notes.append(f"matched by number or address; the name given is {row.person.name!r}")
        if _is_another_number(row, student):
            notes.append(f"the student number given is {row.person.id[:40]!r}")
    if ROUNDED_NUMBER.fullmatch(student.id or ""):
        notes.append("a spreadsheet has rounded the student number: give the original class list")
    if marks and all(mark.verdict is Verdict.BLANK for mark in marks):
        notes.append("no answers were given")
    if register.listed and _by_luck(marks, least=ENOUGH):
        notes.append("few answers are right: check that the student had the sheet of this name")
    return list(dict.fromkeys(notes))


def _mark(question: Heading, problem: Problem, given: list[str]) -> Mark:
    if not given:
        return Mark(question, problem, "", Verdict.BLANK)
    (verdict, remark), *others = (_judge(problem, text) for text in given)
    if any(other is not verdict for other, _ in others):
        verdict, remark = Verdict.UNREAD, "were given in rows with no order of time or number"
    return Mark(question, problem, " and ".join(given), verdict, remark)


def _judge(problem: Problem, given: str) -> tuple[Verdict, str]:
    """The verdict, and a remark on whatever may not be the student's mistake in probability."""
    target = problem.target

    def is_right(text: str) -> bool:
        return judge(text, target) is Verdict.RIGHT

    verdict = judge(given, target)
    if verdict is Verdict.UNREAD:
        return verdict, "cannot be read as one number"
    if verdict is Verdict.TOO_FEW:
        return verdict, f"is correctly rounded, but short of the {problem.places} places asked for"
    if verdict is Verdict.RIGHT:
        return verdict, ""
    if given.endswith("%") and is_right(given[:-1]):
        return verdict, "would be right without the % sign"
    if not given.endswith("%") and is_right(f"{given}%"):
        return verdict, "would be right with a % sign"
    # Where decimals have a comma, a spreadsheet takes 1.234 for 1234.
    if re.fullmatch(r"-?\d+", given) and is_right(f"{given}e-3"):
        return Verdict.UNREAD, "may have lost its decimal point in a spreadsheet"
    # A spreadsheet takes 3/4 for a date, and keeps a date as a count of days since 1900.
    if re.fullmatch(r"\d{5,7}([.,]0+)?", given) and -1000 < problem.answer < 1000:
        return Verdict.UNREAD, "may be a fraction that a spreadsheet took for a date"
    one_per_cent = replace(target, unit=abs(target.value) / 50, exact=False)
    close = judge(given, one_per_cent) is Verdict.RIGHT
    return verdict, "is close, but not right to the places asked for" if close else ""


def _doubted_questions(questions: Sequence[Heading], scripts: list[Script]) -> list[str]:
    columns = zip(*(script.marks for script in scripts if script.marks), strict=True)
    return [
        f"few answers to {question.id} are right: check its column, and its answers in the key"
        for question, marks in zip(questions, columns, strict=False)
        if _by_luck(marks, least=ENOUGH)
    ]


def _may_be_anothers(marks: Sequence[Mark]) -> bool:
    """Where no class list confirms a name, only right answers show that the sheet is its own."""
    right, lost = _right_and_lost(marks)
    return lost > 0 and right <= max(1, lost)


def _hopeless_questions(questions: Sequence[Heading], scripts: list[Script]) -> list[Heading]:
    columns = zip(*(script.marks for script in scripts if script.marks), strict=True)
    counts = zip(questions, map(_right_and_lost, columns), strict=False)
    return [
        question
        for question, (right, lost) in counts
        if right + lost >= MANY and right <= HOPELESS_SHARE * (right + lost)
    ]


def _right_and_lost(marks: Sequence[Mark]) -> tuple[int, int]:
    verdicts = [mark.verdict for mark in marks]
    return verdicts.count(Verdict.RIGHT), sum(map(verdicts.count, _LOST))


def _withheld(script: Script, questions: Sequence[Heading], why: str) -> Script:
    """The marks lost on these questions are left to the teacher, so there is no total yet."""
    marks = (
        replace(mark, verdict=Verdict.UNREAD, remark=why)
        if mark.verdict in _LOST and mark.question in questions
        else mark
        for mark in script.marks
    )
    return replace(script, marks=tuple(marks))


def _by_luck(marks: Sequence[Mark], *, least: int = 1) -> bool:
    wrong = sum(mark.verdict is Verdict.WRONG for mark in marks)
    sound = sum(mark.verdict in (Verdict.RIGHT, Verdict.TOO_FEW) for mark in marks)
    return wrong >= least and sound <= max(1, LUCKY_SHARE * (wrong + sound))


def _doubts(script: Script) -> list[str]:
    who = f"line {script.line}, {script.student.label}" if script.line else script.student.label
    found = [f"{who}: {script.note}"] if script.note else []
    return found + [
        f"{who}, {mark.question.id}: {mark.given[:80]!r} {mark.remark}"
        for mark in script.marks
        if mark.remark
    ]


def _order(number: str | None) -> tuple[bool, int, str]:
    plain = same_number(number or "")
    return not number, len(plain), plain

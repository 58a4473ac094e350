"""The record of what was set: the secret, the class, and each student's problems as they stood.

Marking against it needs no template, so a template can change after its sheets are handed out.
"""

import json
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from cardodds.cards import Deck, Hand, Suit
from cardodds.errors import InputError
from cardodds.reading.files import read_bytes
from cardodds.teaching.roster import Student, name_key, same_number, storable
from cardodds.teaching.sheets.problems import Heading, Problem, Question, Sheet, deal_sheet

FORMAT = 1
SECRET_BITS = 128
MAX_BYTES = 500_000_000


@dataclass(frozen=True)
class Record:
    """The ``seed`` is ``secret`` if it was drawn, and is then shown nowhere else."""

    seed: int
    secret: bool
    sheets: Sequence[Sheet]

    @property
    def questions(self) -> list[Heading]:
        return [question for question, _ in self.sheets[0].problems]

    @property
    def shown_seed(self) -> int | None:
        return None if self.secret else self.seed

    @cached_property
    def problems(self) -> dict[tuple[str, str], Problem]:
        """By the student's key and the question's id."""
        return {(s.student.key, q.id): problem for s in self.sheets for q, problem in s.problems}


def set_sheets(
    students: Sequence[Student],
    questions: Sequence[Question],
    *,
    seed: int | None,
    earlier: Record | None,
) -> Record:
    """Deal the sheets. With no ``seed``, that of the ``earlier`` record serves, or a new secret.

    When somebody joins, the others keep the problems that they were handed.
    """
    if seed is not None:
        secret = False
    elif earlier:
        seed, secret = earlier.seed, earlier.secret
    else:
        seed, secret = secrets.randbits(SECRET_BITS), True
    if earlier is None or earlier.seed != seed:
        return Record(seed, secret, [deal_sheet(each, questions, seed=seed) for each in students])
    students = _with_earlier_keys(students, earlier)
    handed = {sheet.student.key: sheet.problems for sheet in earlier.sheets}
    same_questions = [q.id for q in questions] == [q.id for q in earlier.questions]
    joining = same_questions and any(student.key not in handed for student in students)
    sheets = [
        Sheet(student, handed[student.key])
        if joining and student.key in handed
        else deal_sheet(student, questions, seed=seed)
        for student in students
    ]
    return Record(seed, secret, sheets)


def _with_earlier_keys(students: Sequence[Student], earlier: Record) -> list[Student]:
    """A namesake who comes or goes would otherwise change a student's key."""

    def identity(student: Student) -> tuple[str, str]:
        return name_key(student.name), same_number(student.id or student.email or student.login)

    before = {identity(sheet.student): sheet.student for sheet in earlier.sheets}
    twins = [before.get(identity(student), student) for student in students]
    kept = [replace(s, key=t.key, file=t.file) for s, t in zip(students, twins, strict=True)]
    return kept if len({student.key for student in kept}) == len(kept) else list(students)


def record_file(record: Record) -> bytes:
    """JSON, with a line for each student."""
    top = {
        "format": FORMAT,
        **({"secret": f"{record.seed:032x}"} if record.secret else {"seed": record.seed}),
        "questions": [{"id": q.id, "topic": q.topic, "title": q.title} for q in record.questions],
    }
    students = (
        asdict(sheet.student) | {"problems": [_fields(problem) for _, problem in sheet.problems]}
        for sheet in record.sheets
    )
    lines = ",\n".join(json.dumps(student, ensure_ascii=False) for student in students)
    return f'{json.dumps(top)[:-1]}, "students": [\n{lines}\n]}}\n'.encode()


def read_record(path: Path) -> Record:
    return parse_record(read_bytes(path, most=MAX_BYTES), path)


def parse_record(content: bytes, source: Path) -> Record:
    try:
        stored = json.loads(content)
        if stored["format"] != FORMAT:
            raise InputError(f"{source} is in format {stored['format']}: upgrade cardodds")
        questions = [Heading(**question) for question in stored["questions"]]
        sheets = [_sheet(student, questions) for student in stored["students"]]
        secret = "secret" in stored
        record = Record(int(stored["secret"], 16) if secret else stored["seed"], secret, sheets)
        if record.questions and all(Path(s.student.file).name == s.student.file for s in sheets):
            return record
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ZeroDivisionError):
        pass
    raise InputError(f"{source} is damaged, or is no record of sheets: restore it from a copy")


def _fields(problem: Problem) -> dict[str, object]:
    """An exact answer is a text, and any other a number."""
    answer, hand = problem.answer, problem.hand
    return {
        "text": problem.text,
        "answer": answer if isinstance(answer, float) else str(answer),
        "working": problem.working,
        "places": problem.places,
        "hand": hand and _hand_fields(hand),
        "either_sign": problem.either_sign,
    }


def _hand_fields(hand: Hand) -> dict[str, object]:
    deck = hand.deck
    suits = [suit.name for suit in deck.suits]
    return {"holdings": hand.holdings, "deck": [deck.game, deck.ranks, suits, deck.hand_size]}


def _sheet(fields: dict[str, Any], questions: list[Heading]) -> Sheet:
    problems = map(_problem, fields.pop("problems"))
    fields["file"] = storable(fields["file"])
    return Sheet(Student(**fields), tuple(zip(questions, problems, strict=True)))


def _problem(fields: dict[str, Any]) -> Problem:
    answer, hand = fields["answer"], fields["hand"]
    if hand:
        game, ranks, suits, size = hand["deck"]
        deck = Deck(game, ranks, tuple(Suit[suit] for suit in suits), size)
        hand = Hand(tuple(hand["holdings"]), deck)
    answer = Fraction(answer) if isinstance(answer, str) else float(answer)
    places, either_sign = int(fields["places"]), bool(fields.get("either_sign"))
    return Problem(fields["text"], answer, fields["working"], places, hand, either_sign)

"""What the teacher's commands share: the class, the questions and the folder."""

import os
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from cardodds.cli.inputs import warn
from cardodds.cli.output import exact_fields
from cardodds.errors import InputError
from cardodds.layout import inert
from cardodds.reading.tables import Row
from cardodds.teaching.sheets.bank import select
from cardodds.teaching.sheets.own import read_templates
from cardodds.teaching.sheets.problems import Heading, Problem, Question
from cardodds.teaching.sheets.record import SECRET_BITS
from cardodds.teaching.sheets.saving import WouldReplace, Written

GUESSABLE = 2**64
SHORT_SEED = "A student can find so short a seed by trial. For marks, leave --seed out."

SeedOption = Annotated[
    int | None, typer.Option(metavar="N", help="In place of a secret, to make the same again.")
]
StudentsOption = Annotated[
    int | None, typer.Option(metavar="N", help="A class of students numbered from 1 to N.")
]
NamesOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="A class list: a platform's export, a table, or one name a line."
    ),
]
TopicsOption = Annotated[
    list[str] | None, typer.Option(metavar="LIST", help="Questions by topic; see sheets --list.")
]
QuestionsOption = Annotated[
    list[str] | None, typer.Option(metavar="LIST", help="Questions by id, or standard, or all.")
]
TemplatesOption = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="A Python file of your own questions.")
]
IdColumnOption = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The same for the student numbers.")
]
OverwriteFlag = Annotated[bool, typer.Option("--overwrite", help="Replace files that differ.")]


def at_home(path: Path) -> Path:
    return Path(os.path.expanduser(path))


def own_questions(templates: list[Path] | None) -> list[Question]:
    return read_templates([at_home(path) for path in templates or ()])


def chosen(
    topics: list[str] | None, ids: list[str] | None, own: list[Question], *, latest: bool = False
) -> list[Question]:
    return select(topics=words(topics), ids=words(ids), own=own, latest=latest)


def seed_or_secret(seed: int | None) -> int:
    if seed is not None and abs(seed) < GUESSABLE:
        warn(SHORT_SEED)
    return secrets.randbits(SECRET_BITS) if seed is None else seed


def words(lists: list[str] | None) -> list[str] | None:
    return re.findall(r"[^\s,;]+", " ".join(lists)) if lists else None


@contextmanager
def offering_overwrite() -> Iterator[None]:
    try:
        yield
    except WouldReplace as error:
        raise InputError(f"{error}: choose another --output, or add --overwrite") from None


def print_reading(path: Path, kind: str, passed_over: Sequence[Row]) -> None:
    print(inert(f"Read {path} as: {kind}"))
    for row in passed_over:
        print(inert(f"Passed over line {row.line}: {row.text[:80]}"))


def reading_fields(kind: str | None, passed_over: Sequence[Row]) -> dict[str, object]:
    return {"format": kind, "passed_over": [{"line": r.line, "text": r.text} for r in passed_over]}


def print_changes(written: Written, whole: str) -> None:
    for path in written.replaced:
        print(inert(f"Replaced: {path}"))
    for path in written.moved:
        print(inert(f"Moved aside, and not in this {whole}: {path}"))
    for path in written.others:
        print(inert(f"Left as it was, and not in this {whole}: {path}"))


def answer_fields(question: Heading, problem: Problem) -> dict[str, object]:
    return {"id": question.id, "topic": question.topic} | result_fields(problem)


def result_fields(problem: Problem) -> dict[str, object]:
    return {"places": problem.places} | (
        exact_fields("answer", problem.answer)
        if isinstance(problem.answer, Fraction)
        else {"answer": problem.answer, "answer_exact": None}
    )

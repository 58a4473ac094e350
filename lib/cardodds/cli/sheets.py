"""``cardodds sheets``: a problem sheet for each student, an answer key and a file for answers."""

from pathlib import Path
from typing import Annotated

import typer

from cardodds.cli import course
from cardodds.cli.inputs import EncodingOption, NameColumnOption
from cardodds.cli.output import JsonFlag, print_json, print_table
from cardodds.errors import InputError
from cardodds.layout import inert
from cardodds.reading.files import AUTO
from cardodds.teaching.classlist import read_class
from cardodds.teaching.roster import numbered
from cardodds.teaching.sheets.bank import STANDARD, with_own
from cardodds.teaching.sheets.problems import Question, Sheet
from cardodds.teaching.sheets.record import Record, set_sheets
from cardodds.teaching.sheets.saving import (
    HANDOUTS,
    KEY,
    RECORD,
    Written,
    stored_record,
    write_sheets,
)


def command(
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="In place of a secret, for sheets that others can repeat."),
    ] = None,
    students: course.StudentsOption = None,
    names: course.NamesOption = None,
    topics: course.TopicsOption = None,
    questions: course.QuestionsOption = None,
    templates: course.TemplatesOption = None,
    listing: Annotated[bool, typer.Option("--list", help="List the questions and stop.")] = False,
    output: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("sheets"),
    overwrite: course.OverwriteFlag = False,
    encoding: EncodingOption = AUTO,
    name_column: NameColumnOption = None,
    id_column: course.IdColumnOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a printable problem sheet for each student, an answer key and a blank answers file.

    Everyone gets the same questions with other cards and stacks: a standard ten, unless you choose.
    They are dealt from a secret, which is kept in the folder with a record of what was set. To add
    a newcomer, run it again on that folder with --overwrite: nobody else's problems change.

    Example: cardodds sheets --names class.csv --topics events --output week1
    """
    own = course.own_questions(templates)
    asked = course.chosen(topics, questions, own, latest=seed is None)
    if listing:
        _list(asked if topics or questions else with_own(own), as_json)
        return
    listed = None
    if names is not None and students is None:
        listed = read_class(
            course.at_home(names), encoding=encoding, name_column=name_column, id_column=id_column
        )
        roster = listed.students
    elif students is not None and names is None:
        roster = numbered(students)
    else:
        raise InputError("give either --students N or --names FILE")
    folder = course.at_home(output)
    earlier = stored_record(folder)
    if earlier and not earlier.secret:
        asked = course.chosen(topics, questions, own)
    record = set_sheets(roster, asked, seed=seed, earlier=earlier)
    with course.offering_overwrite():
        written = write_sheets(record, folder, earlier=earlier, overwrite=overwrite)
    if as_json:
        print_json(
            {
                "seed": record.shown_seed,
                "key": str(folder / KEY),
                "record": str(folder / RECORD),
                "answers_file": str(written.to_fill_in),
                "students": [_json(sheet, folder) for sheet in record.sheets],
                "replaced": list(map(str, written.replaced)),
                "other_sheets": list(map(str, written.others)),
                "earlier_record": written.kept_record and str(written.kept_record),
            }
            | (
                course.reading_fields(listed.format, listed.passed_over)
                if listed
                else course.reading_fields(None, [])
            )
        )
        return
    if listed and names:
        course.print_reading(names, listed.format, listed.passed_over)
        print()
    _print(record, folder, written)


def _list(questions: list[Question], as_json: bool) -> None:
    ten = {question.id for question in STANDARD}
    if as_json:
        listed = [
            {"id": q.id, "topic": q.topic, "title": q.title, "standard": q.id in ten}
            for q in questions
        ]
        print_json({"questions": listed})
    else:
        rows = [[q.topic, q.id, q.title, "yes" if q.id in ten else ""] for q in questions]
        print_table(["Topic", "Id", "Title", "Standard"], rows, labels=4)


def _print(record: Record, folder: Path, written: Written) -> None:
    rows = [[sheet.student.label, sheet.student.file] for sheet in record.sheets]
    print_table(["Student", "Sheet"], rows, labels=2)
    print()
    print(inert(f"Sheets to hand out: {len(rows):,}, in {folder / HANDOUTS}"))
    print(inert(f"To keep from the class: {folder / KEY} and {folder / RECORD}"))
    print(inert(f"To fill in: {written.to_fill_in}"))
    print(inert(f"To mark: cardodds mark {written.to_fill_in} --sheets {folder}"))
    if not record.secret and abs(record.seed) < course.GUESSABLE:
        print(course.SHORT_SEED)
    if written.kept_record:
        print(inert(f"The earlier sheets can still be marked, with --sheets {written.kept_record}"))
    course.print_changes(written, "key")


def _json(sheet: Sheet, folder: Path) -> dict[str, object]:
    return {
        "name": sheet.student.name,
        "id": sheet.student.id,
        "email": sheet.student.email or None,
        "file": str(folder / HANDOUTS / sheet.student.file),
        "answers": [course.answer_fields(*pair) for pair in sheet.problems],
    }

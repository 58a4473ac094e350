"""``cardodds exam``: a printable paper in several versions, and its marking scheme."""

from pathlib import Path
from typing import Annotated

import typer

from cardodds.cli import course
from cardodds.cli.output import JsonFlag, print_json, print_table
from cardodds.errors import whole_number
from cardodds.layout import inert
from cardodds.teaching.exam.bank import PAPERS, PROBLEMS, select
from cardodds.teaching.exam.pages import SCHEME, paper_file, write_exam
from cardodds.teaching.exam.papers import MINUTES_A_PROBLEM, Paper, deal_papers
from cardodds.teaching.exam.problems import ExamProblem, Part


def command(
    topics: Annotated[
        list[str] | None, typer.Option(metavar="LIST", help="Problems by topic; see --list.")
    ] = None,
    questions: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST", help="Problems by id, or midterm, final or all."),
    ] = None,
    versions: Annotated[int, typer.Option(metavar="N", help="Lettered from A.")] = 4,
    listing: Annotated[bool, typer.Option("--list", help="List the problems and stop.")] = False,
    output: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("exam"),
    title: Annotated[
        str, typer.Option(metavar="TEXT", help="For the cover.")
    ] = "Examination in probability",
    minutes: Annotated[
        int | None, typer.Option(metavar="N", help=f"By default, {MINUTES_A_PROBLEM} a problem.")
    ] = None,
    seed: course.SeedOption = None,
    overwrite: course.OverwriteFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a printable exam in several versions, and a scheme that gives marks for method.

    The versions have the same problems with other numbers: the final of the book's plan, unless
    you choose. Open a paper in a browser to print it.

    Example: cardodds exam --questions midterm --versions 4 --output midterm
    """
    asked = select(topics=course.words(topics), ids=course.words(questions))
    if listing:
        _list(asked if topics or questions else PROBLEMS, as_json)
        return
    if minutes is None:
        minutes = MINUTES_A_PROBLEM * len(asked)
    whole_number("minutes", minutes, least=1)
    seed, folder = course.seed_or_secret(seed), course.at_home(output)
    papers = deal_papers(asked, versions, seed=seed)
    with course.offering_overwrite():
        written = write_exam(
            papers, folder, title=title, minutes=minutes, seed=seed, overwrite=overwrite
        )
    if as_json:
        print_json(
            {
                "scheme": str(folder / SCHEME),
                "marks": papers[0].marks,
                "minutes": minutes,
                "versions": [_paper_fields(paper, folder) for paper in papers],
                "replaced": list(map(str, written.replaced)),
                "moved": list(map(str, written.moved)),
                "other_papers": list(map(str, written.others)),
            }
        )
        return
    rows = [[problem.id, problem.title, str(task.marks)] for problem, task in papers[0].tasks]
    print_table(["Id", "Title", "Marks"], rows, labels=2)
    print(f"\n{papers[0].marks} marks in {minutes} minutes.")
    for paper in papers:
        print(inert(f"To print: {paper_file(paper, folder)}"))
    print(inert(f"Marking scheme: {folder / SCHEME}"))
    course.print_changes(written, "scheme")


def _list(problems: list[ExamProblem], as_json: bool) -> None:
    paper_of = {each: paper for paper, ids in PAPERS.items() for each in ids}
    if as_json:
        listed = [
            {"id": p.id, "title": p.title, "topics": p.topics, "paper": paper_of.get(p.id)}
            for p in problems
        ]
        print_json({"problems": listed})
    else:
        rows = [[p.id, paper_of.get(p.id, ""), ", ".join(p.topics)] for p in problems]
        print_table(["Id", "Paper", "Topics"], rows, labels=3)


def _paper_fields(paper: Paper, folder: Path) -> dict[str, object]:
    problems = [
        {"id": problem.id, "setting": task.setting, "parts": list(map(_part_fields, task.parts))}
        for problem, task in paper.tasks
    ]
    return {"version": paper.version, "file": str(paper_file(paper, folder)), "problems": problems}


def _part_fields(part: Part) -> dict[str, object]:
    no_result = dict.fromkeys(["places", "answer", "answer_exact"])
    result = course.result_fields(part.result) if part.result else no_result
    return {"text": part.text, "marks": part.marks, "method": part.method} | result

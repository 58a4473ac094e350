import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cardodds.teaching.roster import named
from cardodds.teaching.sheets.bank import select
from cardodds.teaching.sheets.problems import deal_sheet

ASKED = select(ids=["bluff", "equity"])
CLASS = "Name,Student ID\nAnn Lee,0012\nBob Ray,7\nCy Tam,100\n"
OWN = """from fractions import Fraction
from cardodds.teaching import Problem, question
@question("A wait")
def waiting_time(choose):
    return Problem("How long?", Fraction(431, 165), places=3)
"""


def true(name):
    return [p.rounded for _, p in deal_sheet(named(name), ASKED, seed=5).problems]


ANN, BOB = ",".join(true("Ann Lee")), ",".join(true("Bob Ray"))


@pytest.fixture
def mark(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text(CLASS)

    def mark(text, *words, seed=5):
        Path("in.csv").write_text(text, encoding="utf-8")
        status, out, err = run("mark", "in.csv", "--seed", seed, "--json", *words)
        assert (status, err) == (0, "")
        return json.loads(out)

    return mark


def scores(result):
    return {student["name"]: student["score"] for student in result["students"]}


def test_the_blank_file_filled_in_from_the_key_gets_full_marks(mark, run):
    Path("class.csv").write_text(CLASS + "=Ёж,\n'=x,\n<i>O'Neil,\n", encoding="utf-8")
    words = "sheets --seed 5 --names class.csv --questions all --json"
    made = json.loads(run(*words.split())[1])
    heading, *rows = csv.reader(io.StringIO(Path(made["answers_file"]).read_text("utf-8-sig")))
    for row, student in zip(rows, made["students"], strict=True):
        row[2:] = [f"{each['answer']:.{each['places']}f}" for each in student["answers"]]
    rows[0][2:] = [a["answer_exact"] or a["answer"] for a in made["students"][0]["answers"]]
    csv.writer(filled := io.StringIO(), lineterminator="\n").writerows([heading, *rows])
    result = mark(filled.getvalue(), "--output", "marks")
    assert result["doubts"] == []
    assert list(scores(result)) == ["Bob Ray", "Ann Lee", "Cy Tam", "=Ёж", "'=x", "<i>O'Neil"]
    assert set(scores(result).values()) == {len(heading) - 2}
    book = list(csv.reader(io.StringIO(Path(result["gradebook"]).read_text("utf-8-sig"))))
    assert (book[2][:2], book[4][:2]) == (["0012", "Ann Lee"], ["", "'=Ёж"])
    pages = [page.read_text("utf-8") for page in Path("marks/feedback").iterdir()]
    assert len(pages) == 6
    assert not any("<i>" in page for page in pages)


def test_what_cannot_be_read_is_listed_and_is_not_wrong(mark, run):
    Path("own.csv").write_text("name,id\nAnn Lee,1\nBob Ray,2\nCy Tam,3")
    slip = f"{100 * float(true('Bob Ray')[0]):.2f}"
    text = f"name,id,bluff,equity\nAnn Lee,1,04-Mar,{true('Ann Lee')[1]}\nBob Ray,2,{slip},\n"
    result = mark(text + "Cy Tam,3,0,25,\n", "--output", "marks", "--names", "own.csv")
    verdicts = [[a["verdict"] for a in student["answers"]] for student in result["students"]]
    assert verdicts == [["unread", "right"], ["wrong", "blank"], []]
    assert scores(result) == {"Ann Lee": None, "Bob Ray": 0, "Cy Tam": None}
    for words in (
        "line 2, Ann Lee, bluff: '04-Mar'",
        "with a % sign",
        "line 4, Cy Tam: not marked",
    ):
        assert words in "\n".join(result["doubts"])
    assert Path("marks/summary.csv").read_text("utf-8-sig").splitlines() == [
        "id,topic,right,wrong,blank,unread,too_few_figures",
        "bluff,bayes,0,1,0,1,0",
        "equity,poker,1,0,1,0,0",
    ]
    (page,) = (path.read_text("utf-8") for path in Path("marks/feedback").iterdir())
    assert f"The answer is {true('Bob Ray')[0]}. By Bayes" in page
    _, out, err = run("mark", "in.csv", "--seed", 5, "--csv")
    assert (out.splitlines()[1], "04-Mar" in err) == ("1,Ann Lee,,2,1,,1,", True)
    assert "04-Mar" in run("mark", "in.csv", "--seed", 5)[1]


@pytest.mark.parametrize(
    ("given", "verdict", "remark"),
    [
        ("2 101/165", "right", ""),
        ("-2 101/165", "wrong", ""),
        ("2 1/2", "wrong", ""),
        ("46085", "unread", "took for a date"),
        ("2612", "unread", "lost its decimal point"),
        ("2.612%", "wrong", "without the % sign"),
        ("2.6", "too few figures", "short of the 3 places"),
        ("2 + 101/165", "right", ""),
        ("2,611", "wrong", "is close"),
        ("34/13", "wrong", "is close"),
    ],
)
def test_what_a_calculator_or_a_spreadsheet_does_to_an_answer(mark, given, verdict, remark):
    Path("mine.py").write_text(OWN)
    result = mark(f"name;waiting-time\n1;{given}", "--templates", "mine.py", "--students", 1)
    assert result["students"][0]["answers"][0]["verdict"] == verdict
    listed = [doubt for doubt in result["doubts"] if repr(given) in doubt]
    assert [remark in doubt for doubt in listed] == [True] * bool(remark)


def test_a_column_is_not_dropped_for_a_word_in_its_heading(mark):
    (doubt,) = mark(f"name,bluff,equity,waiting-time\nAnn Lee,{ANN},2.612")["doubts"]
    assert "'waiting-time', is no question" in doubt


@pytest.mark.parametrize("title", ["Bluff", "is she bluffing"])
def test_a_template_cannot_take_the_column_of_another(mark, run, title):
    Path("mine.py").write_text(OWN.replace("A wait", title))
    status, _, err = run("sheets", "--list", "--templates", "mine.py")
    assert (status, "is taken" in err) == (2, True)


def test_a_slip_in_a_student_number_is_listed(mark):
    result = mark(f"name,id,bluff,equity\nAnne Leigh,7,{ANN}", "--names", "class.csv")
    assert "the name given is 'Anne Leigh'" in result["students"][0]["notes"]
    (doubt,) = mark(f"name,id,bluff,equity\nAnn Lee,2.02301E+11,{ANN}")["doubts"]
    assert "has rounded the student number" in doubt


def test_a_question_or_a_listed_student_with_nothing_right_is_listed(mark):
    rows = [f"{name},{true(name)[0]},5" for name in ("Ann Lee", "Bob Ray", "Cy Tam")]
    (doubt,) = mark("\n".join(["name,bluff,equity", *rows]), "--names", "class.csv")["doubts"]
    assert "few answers to equity" in doubt
    result = mark("name,bluff,equity,tilt\nBob Ray,5,5,5", "--names", "class.csv")
    assert "had the sheet of this name" in result["students"][0]["notes"]


@pytest.mark.parametrize(
    "headings", ["Start time,Completion time,STUDENTS FULL NAME", "Startzeit,Ende,Name"]
)
def test_the_number_of_a_response_is_no_student_number(mark, headings):
    text = f"ID,{headings},bluff,equity\n7,3/1/26 9:06:23,3/1/26 9:17:10,Ann Lee,{ANN}"
    (student,) = mark(text)["students"]
    assert (student["name"], student["id"], student["score"]) == ("Ann Lee", None, 2)


BESIDE = f"{true('Ann Lee')[0]},0,,{true('Ann Lee')[1]},0,"
FORMS = {
    "Google Forms": "Timestamp,Email Address,What is your name?,1. Is she bluffing?,"
    f"2. What a stack is worth (in dollars)\n2026/03/01 9:15 am GMT,a@example.org,ann  LEE,{ANN}",
    "a Google quiz": "Timestamp,Total score,Your student number,Your student number [Score],bluff,"
    "bluff [Score],bluff [Feedback],equity,equity [Score],equity [Feedback]\n"
    f"3/1/2026 9:15:02,0.00 / 2,12,-- / 0,{BESIDE}",
    "every field numbered": "Timestamp,Email address,Score,1. What’s your full name? ,"
    f"2. Student ID,3. Is she bluffing?,4. equity\n2026-10-10 16:32:40,,0 / 2,Ann Lee,12,{ANN}",
    "numbers before numbers": f"Timestamp,1. Name,2. Q1,3. Q2\n2026-10-10 16:32:40,Ann Lee,{ANN}",
    "Blackboard, shuffled": "Username,Last Name,First Name,"
    + ",".join(
        f"Question ID {n},Question {n},Answer {n},Possible Points {n},Auto Score {n},"
        f"Manual Score {n}"
        for n in (1, 2)
    )
    + "\nal,Lee,Ann,,<p>Q2</p>,{1},1,0,,,<p>Q1</p>,{0},1,0,".format(*true("Ann Lee")),
    "Microsoft Forms": "ID,Start time,Completion time,Email,Name,Total points,Full name,"
    "Points - Full name,Q1,Points - Q1,Feedback - Q1,Q2,Points - Q2,Feedback - Q2\n"
    f'7,3/1/26 9:06:23,3/1/26 9:17:10,anonymous,,0,"Lee, Ann",,{BESIDE}',
    "Moodle": "Surname,First name,Email address,State,Started on,Completed,Time taken,Grade/2.00,"
    "Question 1,Response 1,Question 2,Response 2\n"
    f"Lee,Ann,a@example.org,Finished,1 March,1 March,9 mins,-,Your first?,"
    f"{ANN.replace(',', ',Your second?,')}",
    "decimal commas": f"ФИО;equity;bluff\nAnn Lee;{';'.join(true('Ann Lee')[::-1])}".replace(
        ".", ","
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_export_of_a_web_form(mark, form):
    result = mark(FORMS[form], "--names", "class.csv", "--questions", "bluff,equity")
    assert scores(result) == {"Ann Lee": 2, "Bob Ray": None, "Cy Tam": None}
    assert result["doubts"] == ["Bob Ray: no row was found", "Cy Tam: no row was found"]


def test_rows_are_matched_to_the_class_or_listed(mark):
    rows = ["Ann Lee,,1,", f"Anne Leigh,12,{ANN}", f"Bob Ray,100,{BOB}", "Di,,1,1", "Ann Lee,,,"]
    result = mark("\n".join(["name,id,bluff,equity", *rows]), "--names", "class.csv")
    assert scores(result) == {"Ann Lee": None, "Bob Ray": None, "Cy Tam": None}
    for words in ("no order of time", "that of Cy Tam", "'Di', is not marked: it fits nobody"):
        assert words in "\n".join(result["doubts"])
    numbered = mark(f"Student,bluff,equity\n2,{','.join(true('Student 2'))}", "--students", 2)
    assert scores(numbered) == {"Student 1": None, "Student 2": 2}


def test_one_lucky_answer_does_not_hide_a_misspelt_name(mark):
    result = mark(f"name,equity,bluff\nAnn Lee,1,{true('Ann Lee')[0]}")
    assert "spelt as on the sheet" in result["students"][0]["notes"]
    assert [question["id"] for question in result["questions"]] == ["bluff", "equity"]


def test_a_name_that_may_be_misspelt_has_no_total_until_it_is_settled(mark):
    text = f"name,bluff,equity\nAnn Lee,{ANN}\nBob Rae,{BOB}\nCy Tam,5,5"
    assert scores(mark(text, "--output", "m")) == {"Ann Lee": 2, "Bob Rae": None, "Cy Tam": None}
    assert len(list(Path("m/feedback").iterdir())) == 1
    Path("own.csv").write_text("name,question,mark\nCy Tam,bluff,0\nCy Tam,equity,0")
    settled = mark(text.replace("Rae", "Ray"), "--overrides", "own.csv")
    assert scores(settled) == {"Ann Lee": 2, "Bob Ray": 2, "Cy Tam": 0}


def test_a_slip_in_name_and_number_does_not_lower_the_total_of_a_classmate(mark):
    text = f"name,id,attempt,bluff,equity\nAnn Lee,12,1,{ANN}\nBob Rae,12,2,{BOB}"
    assert scores(mark(text, "--names", "class.csv"))["Ann Lee"] is None


@pytest.mark.parametrize("platform", ["canvas", "moodle"])
def test_a_typed_number_does_not_direct_an_upload(mark, platform):
    Path("class.csv").write_text("Name,Email\nAnn Lee,ann@example.org\n")
    words = "--names", "class.csv", "--output", "m", "--gradebook", platform
    book = Path(mark(f"name,id,bluff,equity\nAnn Lee,4711,{ANN}", *words)["gradebook"])
    assert "ann@example.org" in book.read_text("utf-8")
    assert "4711" not in book.read_text("utf-8")


@pytest.mark.parametrize("listed", [[], ["--names", "class.csv"]])
def test_with_names_alone_a_mistyped_number_gives_no_classmate_the_mark(mark, run, listed):
    Path("class.csv").write_text("Ann Lee\nBob Ray\n")
    text = f"name,id,bluff,equity\nAnn Lee,4712,{ANN}\nBob Ray,4712,{BOB}"
    book = Path(mark(text, *listed, "--output", "m", "--gradebook", "canvas")["gradebook"])
    assert book.read_text("utf-8").splitlines()[2:] == ["Ann Lee,,,,,2", "Bob Ray,,,,,2"]
    status, out, err = run("mark", "in.csv", "--seed", 5, *listed, "--csv", "--gradebook=moodle")
    assert (status, out, "'Student ID' to the class list" in err) == (2, "", True)


def test_answers_to_other_sheets_give_nobody_a_total(mark):
    rows = [f"{n},{','.join(true(f'Student {n}'))}" for n in range(1, 31)]
    text = "\n".join(["name,bluff,equity", *rows])
    assert set(scores(mark(text, "--students", 30)).values()) == {2}
    assert set(scores(mark(text, "--students", 30, seed=6)).values()) == {None}


def test_namesakes_are_told_by_the_login_in_an_address(mark):
    Path("class.csv").write_text("Name,Username\nAnn Lee,al1\nAnn Lee,al2\n")
    result = mark("Name,Email,bluff\nAnn Lee,AL2@example.org,5", "--names", "class.csv")
    assert [student["line"] for student in result["students"]] == [None, 2]


@pytest.mark.parametrize(
    "form", ["{} (4 d.p.)", "{} to 4dp.", "Answer: {}", "{}...", "{}…", "<p>{}&nbsp;</p>", "raised"]
)
def test_an_untidy_answer_is_judged_by_its_number(mark, form):
    def verdict(number):
        given = number.replace(".", "·") if form == "raised" else form.format(number)
        result = mark(f"name,bluff\nBob Ray,{given}", "--names", "class.csv")
        return result["students"][0]["answers"][0]["verdict"]

    assert (verdict(true("Bob Ray")[0]), verdict("7.1234")) == ("right", "wrong")


def test_another_sheet_is_not_marked_in_silence(mark):
    text = f"name,bluff,equity,blufff\nAnn Lee,{ANN},1\nBob Rae,{BOB},1\n"
    column, name, *_ = mark(text)["doubts"]
    assert "'blufff', is no question" in column
    assert "Bob Rae: few answers are right" in name
    assert "made with seed 6" in mark(text, "--names", "class.csv", seed=6)["doubts"][2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no line has headings"),
        ("name,bluff\n", "no row of answers"),
        ("name,colour\nAnn,red", "no heading is the id"),
        ("name,Q1\nAnn,1", "only numbered"),
        ("id,bluff\n7,1", "no class list"),
        ("who,bluff\nAnn,1", "--name-column"),
        ("name,bluff,Is she bluffing?\nAnn,1,2", "two columns"),
        ("name,bluff\n" + "Ann,1\n" * 30_001, "30,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_marked_is_refused(mark, run, text, cause):
    Path("in.csv").write_text(text)
    status, out, err = run("mark", "in.csv", "--seed", 5)
    assert (status, out, cause in err) == (2, "", True), err


def test_a_gradebook_that_was_edited_is_kept(mark, run):
    book = Path(mark(f"name,bluff,equity\nAnn Lee,{ANN}", "--output", "marks")["gradebook"])
    book.write_text("my marks")
    status, _, err = run("mark", "in.csv", "--seed", 5, "--output", "marks")
    assert (status, "--overwrite" in err, book.read_text()) == (2, True, "my marks")


def test_names_survive_a_console_that_lacks_their_letters(tmp_path):
    (tmp_path / "class.txt").write_text("Ёж 李\n", encoding="utf-8")
    script = (
        "from cardodds.cli import main\n"
        "assert not main('sheets --seed 1 --names class.txt'.split())\n"
        "for more in '', '--csv':\n"
        "    assert not main(f'mark sheets/answers.csv --seed 1 {more}'.split())"
    )
    console = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=console)
    assert out.decode().splitlines()[-1].startswith(",Ёж 李,0,10,")


@pytest.mark.parametrize(("listed", "given"), [("12.0", "12"), ("12", "12.0")])
def test_a_student_number_saved_as_a_float_is_the_same_number(mark, listed, given):
    Path("class.csv").write_text(f"Name,Student ID\nAnn Lee,{listed}\n")
    [student] = mark(f"id,bluff,equity\n{given},{ANN}", "--names", "class.csv")["students"]
    assert (student["id"], student["score"]) == ("12", 2)

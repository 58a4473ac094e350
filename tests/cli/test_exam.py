"""``cardodds exam``: the papers, the scheme, and the pages that they print on."""

import io
import json
import re
from fractions import Fraction
from html import unescape
from pathlib import Path

import pytest

from cardodds.teaching.exam.bank import PAPERS, PROBLEMS
from cardodds.teaching.sheets.problems import decimal
from tools.chromium import FLAGS, NAMES


@pytest.fixture
def exam(run, tmp_path):
    def make(*words):
        status, out, err = run("exam", "--output", tmp_path, "--json", *words)
        assert (status, err) == (0, "")
        return json.loads(out)

    return make


def text_of(path):
    return unescape(Path(path).read_text("utf-8"))


def test_the_papers_ask_and_only_the_scheme_answers(exam):
    report = exam("--questions", "midterm", "--title", "<i>Week 7")
    assert (report["marks"], report["minutes"]) == (40, 60)
    assert [version["version"] for version in report["versions"]] == list("ABCD")
    scheme = text_of(report["scheme"])
    seed = re.search(r"seed is (\d+)", scheme)[1]
    assert int(seed) > 2**96
    sections = scheme.split('<section class="version">')[1:]
    for version, section in zip(report["versions"], sections, strict=True):
        paper = text_of(version["file"])
        assert seed not in paper
        assert "<i>" not in Path(version["file"]).read_text("utf-8")
        assert len(re.findall(r">[MAR]1<", section)) == 40
        assert sum(map(int, re.findall(r"\[(\d)\]", paper))) == 40
        for problem in version["problems"]:
            assert problem["setting"] in paper
            assert problem["setting"] in section
            for part in problem["parts"]:
                assert part["text"] in paper
                assert all(step in section and step not in paper for step in part["method"])
        parts = [part for problem in version["problems"] for part in problem["parts"]]
        answers = [
            decimal(Fraction(part["answer_exact"] or part["answer"]), part["places"])
            for part in parts
            if part["answer"] is not None
        ]
        assert re.findall(r"A1</th><td><b>(.*?)</b>", section) == answers
        assert not any(answer in paper.partition("<main>")[2] for answer in answers)


def test_the_schemes_seed_adds_a_version_and_nothing_is_replaced_unasked(exam, run, tmp_path):
    words = ["--topics", "markov", "--versions"]
    first = exam(*words, 2)
    scheme = text_of(first["scheme"])
    status, _, err = run("exam", "--output", tmp_path, *words, 2)
    assert (status, "--overwrite" in err, text_of(first["scheme"])) == (2, True, scheme)
    seed = re.search(r"seed is (\d+)", scheme)[1]
    second = exam(*words, 3, "--seed", seed, "--overwrite")
    assert (second["versions"][:2], second["replaced"]) == (first["versions"], [first["scheme"]])


def test_fewer_versions_leave_no_old_paper_among_the_new_and_lose_nothing(exam, tmp_path):
    words = ["--topics", "markov", "--overwrite", "--versions"]
    papers = tmp_path / "papers"
    for edit in ("mine", "mine too"):
        exam(*words, 3)
        (papers / "version-C.html").write_text(edit)
        (papers / "version-A-large.html").write_text("large print")
        report = exam(*words, 1)
    assert {path.name for path in papers.iterdir()} == {"version-A.html", "version-A-large.html"}
    assert report["other_papers"] == [str(papers / "version-A-large.html")]
    assert [Path(path).name for path in report["moved"]] == ["version-B-2.html", "version-C-2.html"]
    kept = (tmp_path / "earlier-papers").glob("version-C*")
    assert sorted(map(text_of, kept)) == ["mine", "mine too"]


def test_the_list_and_the_plan_name_the_same_papers(exam):
    listed = exam("--list")["problems"]
    assert len(listed) == len(PROBLEMS) >= 15
    plan = text_of(Path(__file__).parents[2] / "chapters/appendix/teaching.md")
    for row, paper in (("Midterm", "midterm"), ("Final", "final"), ("Spare", None)):
        named = re.findall("`(.*?)`", re.search(rf"\n\| {row}.*", plan)[0])
        assert named == [problem["id"] for problem in listed if problem["paper"] == paper]
    assert tuple(p["id"] for p in exam()["versions"][0]["problems"]) == PAPERS["final"]


@pytest.mark.parametrize(
    "words", ["--versions 0", "--versions 27", "--minutes 0", "--topics cards", "--questions bluff"]
)
def test_bad_input_is_refused_and_nothing_is_written(words, run, tmp_path):
    status, _, err = run("exam", "--output", tmp_path / "exam", *words.split())
    assert (status, len(err.splitlines()), list(tmp_path.iterdir())) == (2, 1, [])


@pytest.mark.slow
def test_each_problem_prints_on_one_page_with_room_to_write(exam, program):
    from playwright.sync_api import sync_playwright
    from pypdf import PdfReader

    [version] = exam("--questions", "all", "--versions", 1, "--seed", 2**70)["versions"]
    chromium = program(*NAMES)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=FLAGS).new_page()
        page.goto(Path(version["file"]).as_uri())
        # Letter is the shorter page, and A4 the narrower.
        pages = PdfReader(io.BytesIO(page.pdf(width="210mm", height="11in"))).pages
        page.set_viewport_size({"width": 673, "height": 900})
        page.emulate_media(media="print")
        rooms = page.eval_on_selector_all(
            ".part", "parts => parts.map(p => p.offsetHeight - p.firstElementChild.offsetHeight)"
        )
    for number, printed in enumerate(pages[-len(PROBLEMS) :], 1):
        assert re.search(rf"(?m)^{number}\. ", printed.extract_text())
    assert min(rooms) * 25.4 / 96 > 30

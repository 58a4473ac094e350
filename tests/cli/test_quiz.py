"""Each file is read back, and marked as its platform marks. pyslet reads the QTI."""

import json
import re
from fractions import Fraction
from html import unescape
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from pyslet.qtiv1.common import MatText
from pyslet.qtiv1.xml import QTIDocument

from cardodds.teaching.judging import Target, Verdict, judge
from cardodds.teaching.quiz.variants import deal_pools
from cardodds.teaching.sheets.bank import select
from cardodds.teaching.sheets.problems import decimal

pytestmark = pytest.mark.filterwarnings("ignore:.*pyslet:DeprecationWarning")

SEED = 2**70
# Exact and inexact, negative, of either sign, with a hand, in dollars and to five places.
KINDS = ["pattern", "both-suits", "contract", "correlation", "simulation", "equity", "z-score"]
OWN = """
from fractions import Fraction
from cardodds.teaching import Problem, question

@question('<b>Half</b> & "more"', topic="mine")
def half_way(choose):
    top = choose.pick([1, 3])
    return Problem(f"Is {top} < 8 ]]> <script>x</script>?", Fraction(top, 8), "a<b", places=2)
"""


class Imported(NamedTuple):
    title: str
    text: str
    feedback: str
    ranges: list[tuple[Fraction, Fraction]]

    def accepts(self, typed):
        return any(low <= Fraction(typed) <= high for low, high in self.ranges)


def read_moodle(path):
    """By the paths of ``import_category``, ``import_headers`` and ``import_numerical``."""
    groups = []
    for question in ElementTree.parse(path).getroot().findall("question"):
        if question.get("type") == "category":
            groups.append([])
            continue
        assert question.get("type") == "numerical"
        right = [
            (Fraction(answer.findtext("text")), Fraction(answer.findtext("tolerance")))
            for answer in question.findall("answer[@fraction='100']")
        ]
        fields = ("name", "questiontext", "generalfeedback")
        words = (question.findtext(f"{field}/text") for field in fields)
        groups[-1].append(Imported(*words, [(mid - half, mid + half) for mid, half in right]))
    return groups


def read_qti(path):
    with ZipFile(path) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        quiz, settings = (file.get("href") for file in manifest.findall(".//{*}file"))
        document = QTIDocument()
        document.read(src=package.read(quiz))
        # pyslet does not keep a group's rule of selection.
        drawn = ElementTree.fromstring(package.read(quiz)).findall(".//{*}selection_number")
        assessment = document.root.Assessment
        # Canvas finds the settings by this path alone.
        assert settings == f"{assessment.ident}/assessment_meta.xml"
        assert ElementTree.fromstring(package.read(settings)).findtext("{*}available") == "false"
    groups = assessment.SectionMixin[0].SectionItemMixin
    assert [number.text for number in drawn] == ["1"] * len(groups)
    names = [item.ident for group in groups for item in group.SectionItemMixin]
    assert len(set(names)) == len(names)
    return [list(map(read_item, group.SectionItemMixin)) for group in groups]


def html(element):
    return next(element.find_children_depth_first(MatText)).get_value()


def read_item(item):
    always, *right = item.ResProcessing[0].ConditionMixin
    assert always.DisplayFeedback[0].linkRefID == item.ItemFeedback[0].ident
    ranges = []
    for condition in right:
        ends = {
            end.XMLNAME: Fraction(end.get_value()) for end in condition.ConditionVar.get_children()
        }
        assert condition.SetVar[0].get_value() == "100"
        ranges.append((ends["vargte"], ends["varlte"]))
    return Imported(item.title, html(item.Presentation), html(item.ItemFeedback[0]), ranges)


@pytest.fixture(params=["moodle", "qti"])
def quiz(request, run, tmp_path):
    """Write a quiz in one of the formats, and read it back."""
    suffix, read = {"moodle": ("xml", read_moodle), "qti": ("zip", read_qti)}[request.param]

    def make(*words):
        status, _, err = run("quiz", "--format", request.param, "--output", make.path, *words)
        assert (status, err) == (0, "")
        return read(make.path)

    make.path, make.format = tmp_path / f"week.{suffix}", request.param
    return make


def test_the_platform_accepts_just_the_decimals_that_are_right(quiz):
    groups = quiz("--questions", ",".join(KINDS), "--variants", 2, "--seed", SEED)
    pools = deal_pools(select(ids=KINDS, latest=True), 2, seed=SEED)
    for pool, group in zip(pools, groups, strict=True):
        for problem, imported in zip(pool.variants, group, strict=True):
            assert problem.text in unescape(imported.text)
            assert problem.working in unescape(imported.feedback)
            factor = 10 if "Multiply the result by 10," in imported.text else 1
            places = int(re.search(r"to (\d) decimal", imported.text)[1])
            assert Fraction(1, 10**places) == problem.target.unit * factor
            assert places <= 4 or quiz.format == "moodle"
            verdicts = set()
            for step in range(-12, 13):
                near = Fraction(problem.answer) + problem.target.unit * step / 10
                for value in (near, -near):
                    for length in (-1, 0, 1):
                        typed = decimal(value, problem.places + length).replace("−", "-")
                        verdicts.add(verdict := judge(typed, problem.target))
                        accepted = imported.accepts(Fraction(typed) * factor)
                        assert accepted == (verdict is Verdict.RIGHT), (typed, problem)
            assert verdicts >= {Verdict.RIGHT, Verdict.WRONG}


def test_a_teachers_words_stay_words_and_a_half_may_go_either_way(quiz, tmp_path):
    (tmp_path / "mine.py").write_text(OWN)
    [group] = quiz("--templates", tmp_path / "mine.py", "--topics", "mine", "--title", "<&>\"'")
    assert len(group) == 2
    eighth = next(imported for imported in group if "Is 1 " in imported.text)
    assert eighth.title.startswith('<b>Half</b> & "more"')
    assert "Is 1 &lt; 8 ]]&gt; &lt;script&gt;" in eighth.text
    assert "a&lt;b" in eighth.feedback
    typed = ("0.11", "0.12", "0.13", "0.14")
    assert list(map(eighth.accepts, typed)) == [False, True, True, False]


def one_answer(folder, answer, places):
    """The options for a quiz on a teacher's template with this answer."""
    (folder / "one.py").write_text(
        "from fractions import Fraction\n"
        "from cardodds.teaching import Problem, question\n"
        "@question('One')\n"
        "def one(choose):\n"
        f"    return Problem('Find it.', {answer!r}, places={places})\n"
    )
    return ["--templates", folder / "one.py", "--topics", "own"]


@pytest.mark.parametrize(
    ("answer", "places"),
    [(0, 2), (100, 1), (-7, 4), (Fraction(-1, 20000), 4), (4 / 635013559600, 12), (10**12 - 1, 1)],
)
def test_tiny_huge_negative_and_whole_answers_keep_their_limits(quiz, tmp_path, answer, places):
    [[imported]] = quiz(*one_answer(tmp_path, answer, places))
    target = Target.to_places(answer, places)
    factor = 10 ** max(places - 4, 0) if quiz.format == "qti" else 1
    for step in range(-12, 13):
        typed = decimal(target.value + target.unit * step / 10, places + 1).replace("−", "-")
        right = judge(typed, target) is Verdict.RIGHT
        assert imported.accepts(Fraction(typed) * factor) == right, typed


@pytest.mark.parametrize(("answer", "places"), [(10**12, 1), (-(10**9), 4), (5.4e28, 1)])
def test_more_figures_than_a_platform_can_compare_are_refused(quiz, run, tmp_path, answer, places):
    words = ["--format", quiz.format, "--output", quiz.path, *one_answer(tmp_path, answer, places)]
    status, _, err = run("quiz", *words)
    assert (status, "more than 13 figures" in err, quiz.path.exists()) == (2, True, False)


def test_a_hand_is_shown_with_the_names_of_its_suits(quiz):
    [[imported]] = quiz("--questions", "useful-cards", "--variants", 1)
    holdings = re.findall(r"(?:Spades|Hearts|Diamonds|Clubs): ([^<]*)", imported.text)
    assert len(holdings) == 4
    assert len(" ".join(holdings).replace("none", "").split()) == 10


def test_each_run_has_a_secret_and_replaces_nothing_unasked(quiz, run):
    words = ["--questions", "bluff", "--variants", 3]
    first = quiz(*words)
    before = quiz.path.read_bytes()
    status, _, err = run("quiz", "--format", quiz.format, "--output", quiz.path, *words)
    assert (status, "--overwrite" in err, quiz.path.read_bytes()) == (2, True, before)
    assert quiz(*words, "--overwrite") != first
    assert quiz(*words, "--seed", SEED, "--overwrite") == quiz(*words, "--seed", SEED)


def test_moodle_gets_a_category_for_each_question_and_a_word_on_too_few_figures(run, tmp_path):
    path = tmp_path / "new" / "q.xml"
    words = ["--topics", "draws", "--title", "2026/27", "--output", path, "--json"]
    report = json.loads(run("quiz", "--format", "Moodle", *words)[1])
    assert [question["variants"] for question in report["questions"]] == [40] * 3
    root = ElementTree.parse(path).getroot()
    assert [category.text for category in root.findall("question/category/text")] == [
        f"$course$/top/2026//27/{question['id']}" for question in report["questions"]
    ]
    assert len({text.text for text in root.findall("question/questiontext/text")}) == 120
    for question in root.findall("question[@type='numerical']"):
        right, *short = (Fraction(text.text) for text in question.findall("answer/text"))
        assert all(abs(rounded - right) > Fraction(1, 20000) for rounded in short)
        # A short rounding must reach the first figure: for 0.0073 it is 0.007, and not 0.01.
        rounded = Fraction(decimal(right, next(n for n in range(2, 9) if right * 10**n >= 1)))
        assert rounded in short or abs(rounded - right) <= Fraction(1, 20000)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--format gift", "moodle"),
        ("--format qti --output q.xml", "end in .zip"),
        ("--format moodle --variants 0", "variants"),
        ("--format moodle --variants 500 --questions all", "10,000"),
        ("--format moodle --topics nothing", "no topic is called"),
        ("--format moodle --variants 1 --title a\x08b", "XML does not allow"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(words, message, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, _, err = run("quiz", *words.split())
    assert (status, message in err, list(tmp_path.iterdir())) == (2, True, [])

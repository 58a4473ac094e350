"""The bank has grown since release 9a8fb1b, and its commands with a seed still mark as they did."""

import json
from pathlib import Path

import pytest

NUMBERS = json.loads((Path(__file__).parent / "stored" / "sheet-numbers.json").read_bytes())
IDS = NUMBERS["questions"].split()
ANN = dict(zip(IDS, NUMBERS["classes"][0]["students"]["Ann Ash"].split(), strict=True))
SEED = ["--seed", NUMBERS["seed"]]
# A teacher's template, whose id, title and topic the bank has since used too.
OWN = """
from cardodds.teaching import Problem, question

@question("Two chances", topic="bridge")
def collector(choose):
    return Problem("Seven?", 7)
"""


@pytest.fixture
def marked(run, tmp_path):
    def mark(answers, *words):
        rows = [["name", *answers], ["Ann Ash", *answers.values()]]
        (tmp_path / "in.csv").write_text("\n".join(map(",".join, rows)))
        status, out, err = run("mark", tmp_path / "in.csv", "--json", *words)
        assert status == 0, err
        [student] = json.loads(out)["students"]
        return student["score"], student["out_of"]

    return mark


def by_number(answers):
    return {f"Q{number}": answer for number, answer in enumerate(answers, 1)}


@pytest.mark.parametrize("option", ["--topics", "--questions"])
def test_all_is_still_the_released_templates_and_then_the_teachers(option, marked, tmp_path):
    (tmp_path / "mine.py").write_text(OWN)
    answers = by_number([*ANN.values(), "7"])
    assert marked(answers, *SEED, option, "all", "--templates", tmp_path / "mine.py") == (42, 42)


def test_a_teachers_own_topic_gains_none_of_ours(marked, tmp_path):
    (tmp_path / "mine.py").write_text(OWN)
    words = ["--topics", "bridge", "--templates", tmp_path / "mine.py"]
    assert marked(by_number(["7"]), *SEED, *words) == (1, 1)


def test_each_released_topic_has_the_questions_that_it_had(marked):
    sizes = {"events": 3, "counting": 2, "draws": 3, "conditioning": 2, "bayes": 3}
    sizes |= {"expectation": 2, "indicators": 3, "variance": 1, "sums": 3, "waiting": 4}
    sizes |= {"conditional-expectation": 3, "continuous": 3, "simulation": 1, "intervals": 2}
    sizes |= {"markov": 3, "poker": 2, "tournaments": 1}
    answers = iter(ANN.values())
    for topic, size in sizes.items():
        given = by_number(next(answers) for _ in range(size))
        assert marked(given, *SEED, "--topics", topic) == (size, size)


@pytest.mark.parametrize(("given", "score"), [("0.61", 1), ("-0.61", 1), ("-0.62", 0)])
def test_a_signed_z_score_is_right_by_seed_and_by_record(given, score, marked, run, tmp_path):
    (tmp_path / "class.txt").write_text("Ann Ash\n")
    assert marked({"simulation": given}, *SEED, "--names", tmp_path / "class.txt") == (score, 1)
    words = ["--names", tmp_path / "class.txt", "--topics", "simulation", "--output", tmp_path]
    assert run("sheets", *SEED, *words)[0] == 0
    assert marked({"simulation": given}, "--sheets", tmp_path) == (score, 1)

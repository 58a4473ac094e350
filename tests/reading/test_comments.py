"""A row whose first cell starts with "# " must not vanish."""

import pytest

from cardodds import poker
from cardodds.errors import InputError
from cardodds.ledger.files import parse_transcriptions
from cardodds.teaching.classlist import read_class

DOUBT = "line 3 may be a row or a comment"


@pytest.mark.parametrize("delimiter", [",", ", ", ";", "\t", "|", "   "])
def test_a_player_who_looks_like_a_comment_is_refused(delimiter):
    text = "name,stack\nAnn,500\n# one fan,300\nBo,200".replace(",", delimiter)
    with pytest.raises(InputError, match=DOUBT):
        poker.read_table(text, [50, 30])


@pytest.mark.parametrize("row", ["# Bo Lee,2", '"# Lee, Bo",s2,bo@example.org'])
def test_a_student_who_looks_like_a_comment_is_refused(tmp_path, row):
    path = tmp_path / "class.csv"
    path.write_text(f"Name,Student ID,Email\nAnn Ash,1,ann@example.org\n{row}\n")
    with pytest.raises(InputError, match=DOUBT):
        read_class(path)


def test_remarks_are_still_passed_over():
    text = "# Friday;20:00\nname;stack\nAnn;500\n# table 2, after 3 hands;\nBo;200"
    assert list(poker.read_table(text, [50, 30]).stacks) == [500, 200]


def test_a_transcription_may_have_a_row_out_of_use(tmp_path):
    raw = b"id,section,row,column,about,printed,note\nkept,1,,,one,1.5,\n# dropped,1,,,two,2.5,\n"
    assert len(parse_transcriptions([(tmp_path / "prose.csv", raw)], None)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Ann 300\nCy 200\n# Bob 500",
        "1. Ann: 300\n2. Cy: 200\n# Bob: 500 (25 bb)",
        "Ann,300,UK\nCy,200,UK\n# Bob,500,UK",
        "300\n200\n# $500",
        "Seat 1: Ann (300)\nSeat 2: Cy (200)\n# Seat 3: Bob (500) is sitting out",
    ],
)
def test_with_no_header_a_comment_that_has_a_stack_is_refused(text):
    with pytest.raises(InputError, match=DOUBT):
        poker.read_table(text)
    assert poker.read_table(text.rpartition("\n")[0] + "\n# after 3 hands").stacks == (300, 200)


@pytest.mark.parametrize("text", ["Ann Ash\n# Bo Lee\nCy Tam", "Name,Email\n# Bo Lee,\nAnn Ash,"])
def test_a_class_list_names_the_comments_that_it_passes_over(tmp_path, text):
    (tmp_path / "class.csv").write_text(text)
    passed = read_class(tmp_path / "class.csv").passed_over
    assert [(row.line, row.text) for row in passed] == [(2, "# Bo Lee")]

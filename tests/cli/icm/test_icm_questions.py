import csv
import io
import json
import re
from decimal import Decimal
from fractions import Fraction

import pytest

from cardodds import poker
from cardodds.poker import comparison

FAQ = "icm", "--stacks", "3000,3000,1500", "--prizes", "250,150,100"
CALL = "icm", "--stacks", "1k,1k,1k,1k", "--prizes", "50,30,20", "--caller", "1", "--shover", "2"


def rows(out):
    return list(csv.DictReader(io.StringIO(out.removeprefix("\ufeff"))))


def test_cents_add_up_without_asking(run):
    out = run("icm", "--stacks", "1,1,1", "--prizes", "50,30,20")[1]
    amounts = [line.split()[-1] for line in out.splitlines()[1:5]]
    assert amounts == ["33.34", "33.33", "33.33", "100.00"]


def test_shares_of_one_keep_their_detail(run):
    assert "0.4333" in run("icm", "--stacks", "2,1", "--prizes", "0.5,0.3")[1]


def test_every_column_adds_up_to_what_is_dealt(run):
    sheet = rows(run(*FAQ, "--compare", "--bet", "500", "--leave", "$12.34", "--csv")[1])
    for model in ["harville", "weitzman", "roberts", "chip-chop", "ruin"]:
        assert sum(Decimal(row[model]) for row in sheet) == Decimal("487.66")


def test_comparison_in_json(run):
    document = json.loads(run(*FAQ, "--compare", "--model", "roberts", "--exact", "--json")[1])
    short = document["players"][2]
    exact = {"harville": "430/3", "weitzman": "145", "roberts": "990/7", "chip-chop": "140"}
    assert short["equities_exact"] == exact
    assert short["equities"] == {model: float(Fraction(value)) for model, value in exact.items()}
    assert (short["equity_exact"], short["deal"]) == ("990/7", "141.43")
    assert list(document["left_out"]) == ["ruin"]


def test_a_model_past_its_limit_is_left_out_unless_chosen(run):
    field = "icm", "--stacks", ",".join(map(str, range(1, 41))), "--prizes", "70,30", "--compare"
    status, out, _ = run(*field)
    assert (status, out.split("\n")[0].split()[-2:]) == (0, ["harville", "chip-chop"])
    assert "roberts is left out" in out
    assert run(*field, "--model", "roberts")[0] == 2


def test_a_model_runs_once_for_a_sheet(run, monkeypatch):
    asked, deal = [], poker.deal
    monkeypatch.setattr(
        comparison, "deal", lambda *a, **k: asked.append(k["model"]) or deal(*a, **k)
    )
    monkeypatch.delattr(comparison, "equities")
    assert run(*FAQ, "--compare")[0] == 0
    assert sorted(asked) == ["chip-chop", "harville", "roberts", "ruin", "weitzman"]


def test_names_stay_text(run):
    names = "--names", "=1+1,[bold]<b>Bo,\x1b[2J"
    saved = [row["player"] for row in rows(run(*FAQ, *names, "--csv")[1])]
    assert saved == ["'=1+1", "[bold]<b>Bo", r"\x1b[2J"]
    out = run(*FAQ, *names)[1]
    assert "[bold]<b>Bo" in out
    assert "\x1b" not in out
    assert json.loads(run(*FAQ, *names, "--json")[1])["players"][0]["name"] == "=1+1"


@pytest.mark.parametrize("form", ["", "--csv"])
@pytest.mark.parametrize("question", ["", "--compare --leave 50", "--places", "--exact"])
def test_a_printed_sheet_reads_back(run, tmp_path, form, question):
    path, rest = tmp_path / "deal.txt", [*FAQ[3:], *f"{form} {question}".split()]
    out = run(*FAQ[:3], *rest, "--names", '"Lee, Bo",Аня 44,=Cy')[1]
    path.write_text(out, "utf-8")
    status, again, _ = run("icm", "--file", path, *rest)
    assert (
        status,
        re.sub("Stacks read as .*? Prizes", "Stacks read as a list. Prizes", again),
    ) == (0, out)


def test_places_need_no_prizes(run):
    document = json.loads(run(*FAQ[:3], "--places", "--exact", "--json")[1])
    assert document["players"][2]["places_exact"] == ["1/5", "4/15", "8/15"]
    assert run(*FAQ, "--places", "--top", "2")[1].splitlines()[3].split()[-2:] == [
        "20.00%",
        "26.67%",
    ]


def test_call(run):
    document = json.loads(run(*CALL, "--exact", "--json")[1])
    assert (document["bubble_factor_exact"], document["needed_exact"]) == ("15/8", "15/23")
    assert "65.22%" in run(*CALL)[1]
    # With nothing posted a split changes no stack, so only the other hands count.
    with_ties = json.loads(run(*CALL, "--tie", "10%", "--json")[1])
    assert with_ties["needed"] == pytest.approx(0.9 * 15 / 23)


def test_posted_chips_give_pot_odds_when_the_winner_takes_all(run):
    heads_up = "icm", "--stacks", "1k,1k", "--prizes", "100", "--names", "Ann,Bob", "--json"
    out = run(*heads_up, "--caller", "BOB", "--shover", "ann", "--posted", "50,100")[1]
    assert json.loads(out)["needed"] == pytest.approx(900 / 2000)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--json --csv", "one of --json and --csv"),
        ("--compare --places", "one of a deal"),
        ("--caller 1", "both --caller and --shover"),
        ("--tie 2%", "need --caller"),
        ("--top 2", "needs --places"),
        ("--bet 100", "needs --model ruin"),
        ("--leave 5 --exact", "drop --exact"),
        ("--leave 101", "at most 100.00"),
        ("--file x", "either --stacks or --file"),
        ("--names Ann,Bob", "2 names for 3 stacks"),
        ("--names Ann,Ann,Cy --caller ann --shover 3", "give 1 or 2"),
        ("--caller 4 --shover 1", "from 1 to 3"),
        ("--caller 2 --shover 1 --tie 2", "0.02 or 2%"),
        ("--names Ann,Bob,Cy --stacks 1,-2,3", "the stack of Bob is negative"),
        ("--places --model chip-chop", "no place probabilities"),
    ],
)
def test_options_that_cannot_be_used(run, words, message):
    status, out, err = run(*FAQ, *words.split())
    assert (status, out) == (2, "")
    assert message in err


def test_the_price_of_a_call_shows_who_was_read(run, tmp_path):
    (tmp_path / "in.txt").write_text("Spring Open 150\nAnn 500\nBo 300")
    words = "icm", "--file", tmp_path / "in.txt", "--prizes", "50,30", "--caller=Bo", "--shover=Ann"
    assert "Players: Spring Open: 150; Ann: 500; Bo: 300." in " ".join(run(*words)[1].split())
    players = json.loads(run(*words, "--json")[1])["players"]
    assert players[0] == {"name": "Spring Open", "stack": 150}

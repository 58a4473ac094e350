import json
from pathlib import Path

import pytest

from cardodds import preferans
from cardodds.preferans.auction.book_calls import book_call, book_whist
from cardodds.preferans.auction.card import PAGE

HAND = "A987.AJ7.KQ.K"

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("options", "seat", "scoring"),
    [
        ("", 1, "rostov"),
        ("--seat 2", 2, "rostov"),
        ("--seat Third --scoring SOCHI", 3, "sochi"),
    ],
)
def test_text_and_json_give_the_prospects_of_the_seat(run, options, seat, scoring):
    expected = preferans.prospects(HAND, seat=seat, scoring=scoring)
    document = json.loads(run("preferans", "advise", HAND, *options.split(), "--json")[1])
    assert (document["advice"], document["threshold"]) == ("pass", 6.5)
    found = document["prospects"]
    assert (found["seat"], found["scoring"]) == (seat, scoring)
    assert found["band"] == {"above": 6.25, "up_to": 6.5}
    for name in ("makes_six", "income_at_six", "income_at_own_contract"):
        assert found[name] == getattr(expected, name)._asdict()
    text = run("preferans", "advise", HAND, *options.split())[1]
    assert f"{expected.makes_six.low:.1%} to {expected.makes_six.high:.1%}" in text
    assert f"{expected.income_at_six.low:+z.1f} to {expected.income_at_six.high:+z.1f}" in text
    assert "not figures for this very hand" in text


def test_the_dealt_model_changes_the_papers_call_but_not_the_band(run):
    text = run("preferans", "advise", HAND, "--model", "dealt")[1]
    assert "The paper's rule says bid" in text
    assert "the coin model's E above 6.25 and up to 6.5" in text


@pytest.mark.parametrize(("option", "value"), [("--seat", "4"), ("--scoring", "leningrad")])
def test_a_bad_option_is_named_before_anything_is_printed(run, option, value):
    status, out, err = run("preferans", "advise", HAND, option, value)
    assert (status, out) == (2, "")
    assert f"unknown {option[2:]} '{value}'" in err


@pytest.mark.parametrize(
    ("hand", "options", "asked", "call"),
    [
        (HAND, [], {"seat": 1, "scoring": "rostov"}, "bid"),
        (
            HAND,
            ["--to-beat", "7h", "--scoring", "sochi"],
            {"seat": 1, "to_beat": "7H", "scoring": "sochi"},
            "pass",
        ),
        (
            "AKQJ.AK7.AK7.",
            ["--calls", "6S, pass"],
            {"seat": 3, "scoring": "rostov", "to_beat": "6S"},
            "bid",
        ),
        ("987.987.87.87", ["--seat", "2"], {"seat": 2, "scoring": "rostov"}, "misere"),
    ],
)
def test_the_books_call_comes_first(run, hand, options, asked, call):
    expected = book_call(hand, **asked)
    document = json.loads(run("preferans", "advise", hand, *options, "--json")[1])
    assert (document["call"], document["reason"]) == (call, expected.reason)
    assert document["seat"] == asked["seat"]
    text = " ".join(run("preferans", "advise", hand, *options)[1].split())
    assert text.index(expected.reason) < text.index("The paper's rule says")


@pytest.mark.parametrize(
    ("hand", "options", "call", "limit", "words"),
    [
        ("7.AKQ87.K87.8", {"to_beat": "6C"}, "bid", "6♣", 'Say "here", and go no further.'),
        ("7.AKQ87.K87.8", {"to_beat": "6D"}, "pass", None, None),
        ("AKQJ9.A8.K87.", {"to_beat": "6S"}, "bid", "7♠", "Say 6♣, and stay in as far as 7♠."),
        (HAND, {}, "bid", None, "Say 6♠, and go no further."),
    ],
)
def test_the_command_and_the_function_say_one_thing(run, hand, options, call, limit, words):
    flags = ["--to-beat", options["to_beat"]] if options else []
    advice = preferans.advise(hand, **options)
    document = json.loads(run("preferans", "advise", hand, *flags, "--json")[1])
    assert (document["call"], document["limit"]) == (call, limit)
    assert (advice.call, advice.seat, advice.reason) == (call, document["seat"], document["reason"])
    lines = run("preferans", "advise", hand, *flags)[1].splitlines()
    assert [line for line in lines if line.startswith("Say")] == ([words] if words else [])


def test_the_working_is_shown_with_the_calls_assumed_and_the_place_of_the_card(run):
    options = ["preferans", "advise", HAND, "--seat", "2", "--to-beat", "6C"]
    lines, expected = run(*options)[1].splitlines(), book_call(HAND, seat=2, to_beat="6C")
    assert "Calls so far: first pass, you 6♠, third 6♣." in lines
    assert any(PAGE in line for line in lines)
    assert Path(__file__).parents[2].joinpath(PAGE).with_suffix(".ipynb").exists()
    rows = [line.split() for line in lines if line.startswith(("spades", "clubs", "dia", "hearts"))]
    suits = json.loads(run(*options, "--json")[1])["suits"]
    assert [int(row[2]) for row in rows] == [suit["points"] for suit in suits]
    assert sum(suit["points"] for suit in suits) == expected.count


def test_a_simulated_bid_is_the_functions(run):
    options = ["--simulate", "--to-beat", "6S", "--deals", "40", "--seed", "7"]
    expected = preferans.simulate_bid(HAND, to_beat="6S", deals=40, seed=7)
    _, out, err = run("preferans", "advise", HAND, *options, "--json")
    found = json.loads(out)["simulation"]
    assert (found["calls"], found["deals"], found["best"]) == (["6♠"], 40, expected.best)
    assert found["options"][1]["gain"] == expected.gain["6♣"]._asdict()
    assert "1 of 1 steps" in err
    assert repr(expected) in run("preferans", "advise", HAND, *options)[1]


def test_whist_gives_each_call_that_is_open(run):
    options = [
        "--contract",
        "6S",
        "--seat",
        "3",
        "--declarer",
        "1",
        "--partner",
        "pass",
        "--deals",
        "40",
    ]
    expected = preferans.simulate_whist(
        HAND, contract="6S", seat=3, declarer=1, partner="pass", deals=40
    )
    found = json.loads(run("preferans", "whist", HAND, *options, "--json")[1])
    assert found["calls"] == ["6♠", "pass", "pass", "6♠", "pass"]
    whists = {option["call"]: option["whists"] for option in found["options"]}
    assert whists == {call: expected.whists[call]._asdict() for call in ("pass", "whist", "half")}
    assert run("preferans", "whist", HAND, *options)[1].startswith(f"{expected!r}\n")
    assert found["card"]["call"] == book_whist(expected.hand, expected.calls, "rostov").call


def test_discard_gives_the_plans_best_first(run):
    options = ["AKQJT.AKQ.AK.87", "--deals", "30"]
    best = json.loads(run("preferans", "discard", *options, "--json")[1])["plans"][0]
    assert (best["discard"], best["contract"]) == ("...87", 10)
    assert best["whists"]["value"] == pytest.approx(preferans.score(10, 10), abs=3)
    assert "♥87" in run("preferans", "discard", *options)[1]

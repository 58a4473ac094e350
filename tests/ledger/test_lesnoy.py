from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from cardodds import ledger
from cardodds.ledger import Verdict
from cardodds.simulation.results import read_result, stored_path, write_result


@pytest.fixture(scope="module")
def entries():
    return {entry.id.removeprefix("lesnoy."): entry for entry in ledger.entries("lesnoy")}


def having(entries, verdict):
    return {name for name, entry in entries.items() if entry.verdict is verdict}


def test_the_source_verifies(entries):
    assert [name for name, entry in entries.items() if entry.failure] == []


def test_every_transcription_is_there(entries):
    tables = Counter(entry.table for entry in entries.values())
    assert tables == {"formulas": 13, "numbers": 31, "claims": 16}


def test_all_ten_formulas_hold_and_the_lost_six_are_labelled(entries):
    formulas = [entries[f"formula.{number}"] for number in range(1, 11)]
    assert {entry.verdict for entry in formulas} == {Verdict.HOLDS}
    assert [entry.reconstructed for entry in formulas] == [True] * 6 + [False] * 4
    counted = ledger.tally(entries.values())
    assert (counted.reconstructions, counted.holding) == (11, 16)


@pytest.mark.parametrize(
    ("name", "exact"),
    [
        ("jack.chance", "28/323"),
        ("misere.chance", "6/11"),
        ("shapes.mirror-chance", "25/46189"),
        ("misere.expectation", "75/11"),
        ("nine.expectation", "19156/323"),
        ("ten.expectation", "995/17"),
        ("choice.edge", "251/323"),
    ],
)
def test_exact_values(entries, name, exact):
    assert entries[name].exact == Fraction(exact)


def test_the_lost_value_of_formula_6(entries):
    assert "150/2431" in entries["formula.6"].computed


def test_only_the_misere_carries_its_rounding(entries):
    assert having(entries, Verdict.CARRIED) == {"misere.expectation"}


def test_the_claims_about_play_are_judged_by_the_stored_run(entries):
    verdicts = {
        name: entry.verdict for name, entry in entries.items() if "nine-shapes" in entry.runs
    }
    assert verdicts == {
        "shapes.fatal": Verdict.CONDITIONAL,
        "shapes.4222": Verdict.HOLDS,
        "shapes.4222-escapes": Verdict.CONDITIONAL,
        "shapes.mirror-tricks": Verdict.HOLDS,
    }
    assert "4-0-0-6, 4-0-1-5, 4-1-0-5" in entries["shapes.fatal"].computed


@pytest.mark.parametrize("tricks", [5, 6])
def test_another_stored_run_changes_the_verdicts(data_copy, tricks):
    path = stored_path("nine-shapes", data_copy)
    result = read_result(path)
    shards = [[[*row[:-2], tricks, row[-1]] for row in rows] for rows in result.shards]
    write_result(replace(result, shards=shards), path)
    found = ledger.entries("lesnoy", chapter="preferans/open-cards", data=data_copy)
    assert [bool(entry.failure) for entry in found] == [True] * 4


def test_a_study_in_which_no_bid_pays_refutes_the_closing_advice(data_copy):
    path = stored_path("auction", data_copy)
    result = read_result(path)
    for line in result.summary["tables"]["lesnoy"]:
        line["gain"] = {"value": -2, "low": -3, "high": -1}
    write_result(result, path)
    found = ledger.entries("lesnoy", chapter="preferans/whole-deal", data=data_copy)
    assert [entry.verdict for entry in found] == [Verdict.REFUTED] * 2


def test_a_missing_run_fails_its_entries(data_copy):
    stored_path("nine-shapes", data_copy).unlink()
    failures = [entry.failure for entry in ledger.entries("lesnoy", data=data_copy)]
    assert sum("nine-shapes.zip" in failure for failure in failures if failure) == 4


@pytest.mark.parametrize(
    ("table", "old", "new", "failing"),
    [
        ("numbers", '"59,3"', '"59,6"', "nine.expectation"),
        ("numbers", '"0,00054"', '"0,00045"', "shapes.mirror-chance"),
        ("numbers", ",115,", ",105,", "table1"),
        ("claims", 'makes nine.",9', 'makes nine.",10', "nine.always"),
        ("claims", 'own.",9', 'own.",8', "shapes.mirror"),
        ("claims", "four tricks.,4", "four tricks.,5", "shapes.mirror-tricks"),
        ("claims", "sure tricks.,6", "sure tricks.,5", "bidding.six-sure"),
    ],
)
def test_a_changed_figure_fails(data_copy, table, old, new, failing):
    path = data_copy / "published" / "lesnoy" / f"{table}.csv"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    failures = {entry.id for entry in ledger.entries("lesnoy", data=data_copy) if entry.failure}
    assert f"lesnoy.{failing}" in failures


def test_doubling_fails_on_a_list_with_two_halves_of_one_layout(data_copy):
    path = data_copy / "published" / "lesnoy" / "claims.csv"
    path.write_text(path.read_text("utf-8").replace("3-4-3-0", "1-2-2-5"), "utf-8")
    found = {entry.id: entry for entry in ledger.entries("lesnoy", data=data_copy)}
    assert {"lesnoy.shapes.doubling", "lesnoy.formula.6"} <= having(found, Verdict.REFUTED)

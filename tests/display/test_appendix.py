from dataclasses import replace

import pytest

from cardodds import ledger
from cardodds.display import appendix, errata, findings
from cardodds.ledger.audit import shipped
from cardodds.ledger.sources import SOURCES


@pytest.mark.parametrize("source", [source.id for source in SOURCES])
def test_the_listing_has_each_entry_once(source):
    listed = [name for shown in appendix.listing(source) for name in shown.to_frame().index]
    assert sorted(listed) == sorted(item.id for item in shipped(source))


def test_a_chapter_gives_repeated_evidence_once_and_the_ledger_in_every_row():
    first, second = (ledger.entry(f"bridge.split-formula.{n}") for n in ("total", "favourable"))
    other = ledger.entry("bridge.split-law")
    shown = findings(first.id, second.id, other.id).rows
    assert {row[1].text for row in shown} == {first.computed, "As above.", other.computed}
    listed = [row for each in appendix.listing(first.source) for row in each.rows]
    assert [row[1].text for row in listed if row[2].entry == second.id] == [first.computed]


def test_our_reconstructions_are_counted_apart():
    totals = appendix.summary().to_frame().set_index("Verdict").loc["all entries"]
    entries = [item for source in SOURCES for item in shipped(source.id)]
    assert 0 < totals["Rebuilt by us"] == sum(item.reconstructed for item in entries)
    assert totals.iloc[:4].sum() == totals["All four"] == len(entries) - totals["Rebuilt by us"]


def test_the_papers_seven_tables_are_found():
    found = appendix.printed_tables(shipped("ilyichev-zelenin"))
    assert list(found) == [f"iz.table{number}" for number in range(1, 8)]


def test_a_hedged_error_follows_the_outright_ones_and_its_text_stays_text(monkeypatch):
    wrong = ledger.entry("iz.table7.kj7.z1")
    hedged = replace(wrong, id="iz.hedged", hedge="*probably*", readings={"mostly": None})
    monkeypatch.setattr(errata, "shipped", lambda _: [hedged, wrong])
    first, second = appendix.errata("any").markdown.split(":::{admonition}")[1:]
    assert ":class: error" in first
    assert ":class: warning" in second
    assert r"\*probably\*" in second
    assert "mostly: *undecided*" in second


def test_every_erratum_has_a_title_in_both_languages_and_no_title_is_left_over():
    wrong = [item for source in SOURCES for item in shipped(source.id) if item.verdict.disagrees]
    assert set(errata._titles()) == {item.id for item in wrong}
    english, russian = (appendix.errata_table(language=each).rows for each in ("en", "ru"))
    assert len(english) == len(russian) == len(wrong)
    assert english[0][0].text == "Table 7 prints 2.72 for 2.275"
    assert russian[0][0].text == "В таблице 7 напечатано 2,72 вместо 2,275"

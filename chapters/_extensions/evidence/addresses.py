"""Where things stand in the site, as addresses from its root."""

from functools import cache

from cardodds.display.appendix import CSV_FOLDER, printed_tables
from cardodds.ledger import Entry
from cardodds.ledger.audit import shipped
from cardodds.ledger.sources import SOURCES

LEDGER = "chapters/appendix/ledger"
CODE_FOLDER = "_code"


@cache
def entries() -> dict[str, Entry]:
    return {e.id: e for source in SOURCES for e in shipped(source.id)}


def to_root(page: str) -> str:
    """What leads from a page, given by its name, to the root."""
    return "../" * page.count("/")


def evidence(item: Entry, anchor: str = "") -> str:
    return f"chapters/{item.chapter}.html#{anchor or item.id}"


def in_ledger(item: Entry) -> str:
    return f"{LEDGER}.html#{item.id}"


def csv_files(shown: list[Entry]) -> dict[str, str]:
    """The downloads of the tables that hold these entries, by title."""
    ids = {item.id for item in shown}
    return {
        items[0].section: f"{CSV_FOLDER}/{name}.csv"
        for name, items in printed_tables(list(entries().values())).items()
        if any(item.id in ids for item in items)
    }


def code(place: str) -> str:
    """The address of a place such as ``cardodds/counting.py:12``."""
    file, _, line = place.partition(":")
    return f"{CODE_FOLDER}/{file}.html" + (line and f"#line-{line}")

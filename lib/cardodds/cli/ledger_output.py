"""Ledger entries as text, JSON and CSV, for ``verify`` and ``explain``."""

import csv
import shutil
import sys
import textwrap
from collections.abc import Collection, Iterable
from fractions import Fraction

from cardodds.cli.output import exact_fields, inert
from cardodds.interval import Interval
from cardodds.ledger import Entry
from cardodds.ledger.model import Value
from cardodds.ledger.records import COLUMNS, record
from cardodds.notation import decimal

_FORMULA_STARTS = ("=", "+", "-", "@")


def print_entry(entry: Entry, labels: Collection[str] | None = None) -> None:
    """Print an entry's details, or only those with these labels."""
    width = max(40, min(100, shutil.get_terminal_size().columns))
    print(f"{inert(entry.id)}: {entry.verdict}")
    for label, text in entry.details().items():
        if labels is None or label in labels:
            lead = f"  {label:<9} "
            # Code is left on one line, so that it can be copied.
            whole = label in ("code", "python") or len(lead + text) <= width
            lines = [inert(text)] if whole else textwrap.wrap(inert(text), width - len(lead))
            print(lead + f"\n{' ' * len(lead)}".join(lines))


def as_document(entry: Entry) -> dict[str, object]:
    document = {name: value for name, value in vars(entry).items() if name != "exact"}
    return document | {
        **exact_fields("value", entry.exact),
        "difference": None if entry.difference is None else float(entry.difference),
        "place": entry.place,
        "outright": entry.outright,
        "values": {name: _plain(value) for name, value in entry.values.items()},
    }


def _plain(value: Value) -> object:
    if isinstance(value, Interval):
        return value._asdict()
    if isinstance(value, Fraction | int) and not -sys.float_info.max <= value <= sys.float_info.max:
        return decimal(value)
    return float(value) if isinstance(value, Fraction) else value


def print_csv(entries: Iterable[Entry]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(map(_cell, record(entry).values()) for entry in entries)


def _cell(value: object) -> object:
    """Keep a spreadsheet from running text as a formula. A negative number is left a number."""
    if not isinstance(value, str):
        return value
    risky = value.startswith(_FORMULA_STARTS) and not value[1:].replace(".", "", 1).isdigit()
    return "'" * risky + inert(value)

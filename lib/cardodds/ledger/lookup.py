"""Finding entries by an id, or by a number or a table seen in print."""

import re

from cardodds.errors import InputError
from cardodds.ledger.audit import own_audit, select
from cardodds.ledger.figures import Figure, possible_figures, read_figure
from cardodds.ledger.model import Entry
from cardodds.ledger.sources import SOURCES


def find(query: str) -> list[Entry]:
    """The entries with this id or start of an id, or in which this number is printed.

    A numbered table may be named as in its source: ``"Table 7"``.
    A number may be typed as the source has it. Entries that disagree with it come first.

    >>> [item.id for item in find("2,72")]
    ['iz.table7.kj7.z1']
    """
    if table := re.fullmatch(r"(?:table|табл(?:ица|\.)?)\s*(\d+)", str(query).strip(), re.I):
        return _in_table(f"Table {table[1]}")
    wanted = possible_figures(str(query))
    if not wanted:
        return select(query)
    names = []
    for source in SOURCES:
        for name, line in own_audit(source).lines.items():
            if line.printed and "=" not in line.printed:
                printed = read_figure(line.printed, thousands_comma=source.thousands_comma)
                names += [name] * any(_same(printed, each) for each in wanted)
    if not names:
        raise InputError(
            f"no entry has the printed number {query}: type a result with the digits that its "
            "source gives, or an id such as iz.table7"
        )
    return sorted(select(*names, prefixes=False), key=lambda item: not item.verdict.disagrees)


def _in_table(title: str) -> list[Entry]:
    lines = (line for source in SOURCES for line in own_audit(source).lines.values())
    if names := [line.id for line in lines if line.section == title]:
        return select(*names, prefixes=False)
    raise InputError(f"the ledger has nothing from a {title}")


def _same(printed: Figure, wanted: Figure) -> bool:
    """A minus or a per cent sign is easily left behind in copying."""
    return printed.value == wanted.value or printed.text.strip("-%") == wanted.text

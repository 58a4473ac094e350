"""The ledger's entries as tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from cardodds.display.tables import Cell, Table, table
from cardodds.errors import InputError
from cardodds.ledger import Entry, Verdict, entry
from cardodds.ledger.audit import select

if TYPE_CHECKING:
    import pandas

FINDING_COLUMNS = ("The source says", "We find", "Verdict")
_MARKS = {
    Verdict.CARRIED: ("*", "follows from the source's own rounded figures"),
    Verdict.TRUNCATED: ("*", "cut short instead of rounded"),
    Verdict.SAMPLED: ("†", "within the error of the source's simulation"),
    Verdict.ERRATUM: ("‡", "wrong"),
    Verdict.MISMATCH: ("‡", "wrong, and unexplained"),
}


@dataclass(frozen=True, repr=False)
class LedgerTable(Table):
    """A table of ledger entries. The book's build gives each an anchor and a link to its code."""

    def to_frame(self, *, exact: bool = False) -> pandas.DataFrame:
        """One row to an entry, by id. ``printed`` and ``exact`` are numbers; claims have none."""
        shown = [entry(cell.entry) for row in self.rows for cell in row if cell.entry]
        return entries_frame(shown, exact=exact)


def entry_record(item: Entry) -> dict[str, str | Fraction | None]:
    return {
        "row": item.row,
        "column": item.column,
        "printed": None if item.exact is None else item.exact + (item.difference or 0),
        "exact": item.exact,
        "difference": item.difference,
        "verdict": item.verdict.value,
        "printed_text": item.printed,
        "exact_text": item.computed,
    }


def entries_frame(chosen: Sequence[Entry], *, exact: bool = False) -> pandas.DataFrame:
    import pandas

    records = [entry_record(item) for item in chosen]
    frame = pandas.DataFrame(records, pandas.Index([item.id for item in chosen], name="id"))
    return (
        frame if exact else frame.astype(dict.fromkeys(["printed", "exact", "difference"], float))
    )


def published(
    *ids: str, caption: str, corner: str = "", columns: Sequence[str] | None = None
) -> Table:
    """A source's table in its own arrangement: each printed number, over the exact one.

    ``ids`` are ledger ids, or their beginnings up to a dot. ``corner`` heads the row labels, and
    ``columns`` renames the other headings. The table is a pivot of its own ``to_frame()``.
    """
    frame = entries_frame(select(*ids))
    written: list[Any] = [_figure_cell(item) for item in frame.itertuples()]
    cells = frame.assign(cell=written)
    if cells.duplicated(["row", "column"]).any():
        raise InputError(f"{', '.join(ids)}: two entries share a row and column; use findings()")
    grid = cells.pivot(index="row", columns="column", values="cell")
    grid = grid.reindex(index=frame["row"].unique(), columns=frame["column"].unique())
    shown = table([corner, *(columns or grid.columns)], grid.itertuples())
    note = _legend({Verdict(verdict) for verdict in frame["verdict"]})
    return LedgerTable(shown.columns, shown.rows, caption, note)


def findings(*ids: str, caption: str = "") -> Table:
    """Ledger entries, one to a row: what the source says, what we find, and the verdict."""
    chosen = select(*ids)
    rows = [finding_row(item) for item in chosen]
    for (above, item), row in zip(pairwise(chosen), rows[1:], strict=True):
        if item.exact is None and item.computed == above.computed:
            row[FINDING_COLUMNS.index("We find")] = Cell("As above.")
    return LedgerTable(FINDING_COLUMNS, tuple(map(tuple, rows)), caption)


def finding_row(item: Entry) -> list[Cell]:
    remarks = ["rebuilt by us"] * item.reconstructed + ["hedged"] * bool(item.hedge)
    verdict = Cell(item.verdict.value, ", ".join(remarks), _highlight(item.verdict), entry=item.id)
    if item.exact is None:
        return [Cell(item.about, item.place, formula=item.latex), Cell(item.computed), verdict]
    said = f"{item.about}: {_grouped(item.printed)}" if item.about else _grouped(item.printed)
    return [Cell(said, item.place), Cell(_grouped(item.computed), _exactly(item)), verdict]


def _exactly(item: Entry) -> str:
    if not item.difference:
        return ""
    percent = item.printed.endswith("%")
    size = Decimal(f"{float(abs(item.difference)) * (100 if percent else 1):.2g}")
    digits = f"{size:e}".replace("e+", "e") if "e" in item.printed else f"{size:f}"
    side = "high" if item.difference > 0 else "low"
    gap = f"printed too {side} by {digits}{' points' * percent}"
    return f"{item.exact}; {gap}" if len(str(item.exact)) <= 14 else gap


def _figure_cell(item: Any) -> Cell:
    verdict = Verdict(item.verdict)
    mark = _MARKS.get(verdict, ("", ""))[0]
    exact = "" if verdict is Verdict.EXACT else _grouped(item.exact_text)
    return Cell(_grouped(item.printed_text) + mark, exact, _highlight(verdict), entry=item.Index)


def _highlight(verdict: Verdict) -> str:
    if verdict.disagrees:
        return "doubtful" if verdict is Verdict.CONDITIONAL else "wrong"
    return "differs" if verdict in _MARKS else ""


def _grouped(number: str) -> str:
    return f"{int(number):,}" if number.isdigit() else number


def _legend(verdicts: set[Verdict]) -> str:
    if verdicts == {Verdict.EXACT}:
        return "Every printed number equals the recomputed one."
    meanings: dict[str, list[str]] = {}
    for verdict, (mark, meaning) in _MARKS.items():
        if verdict in verdicts:
            meanings.setdefault(mark, []).append(meaning)
    marks = [f"{mark} {', or '.join(texts).capitalize()}." for mark, texts in meanings.items()]
    lead = "Printed numbers, with the recomputed value beneath each one that is not exact."
    return " ".join([lead, *(marks or ["All are correctly rounded."])])

"""What a set of entries adds up to, counted so that no summary flatters the sources."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING

from cardodds.ledger.model import Entry, Verdict
from cardodds.notation import Displayed, Panel, data_frame

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Tally(Displayed):
    """Counts of entries. ``numbers``, ``statements`` and ``reconstructions`` add up to all."""

    entries: int
    numbers: int
    """Printed numbers that have an exact value."""
    wrong_numbers: int
    statements: int
    """Formulas and claims, as the sources give them."""
    holding: int
    conditional: int
    refuted: int
    untested: int
    reconstructions: int
    """Formulas and claims that we rebuilt from a damaged copy, whatever their verdict."""
    claimed_figures: int
    """Claims that assert a printed figure, such as "30 whists". They are not among ``numbers``."""
    doubtful_figures: int
    """Those of them that fail on at least one fair reading."""
    outright: int
    """Entries that are wrong on every reading, unhedged and legible."""
    stored: int
    """Entries whose verdict rests on a stored run."""
    failures: int

    def to_frame(self) -> "pd.DataFrame":
        """A row for each count."""
        return data_frame("count", {name: {"entries": n} for name, n in vars(self).items()})

    def _panel(self) -> Panel:
        names = [field.name for field in fields(self)]
        return Panel("The ledger", [(name, f"{getattr(self, name):,}") for name in names])


def tally(entries: Iterable[Entry]) -> Tally:
    """Count entries, with checks of our own reconstructions apart from checks of the sources.

    >>> from cardodds import ledger
    >>> counted = tally(ledger.find("iz.table7"))
    >>> counted.numbers, counted.wrong_numbers
    (18, 1)
    """
    items = list(entries)
    numbers = [item for item in items if item.kind not in ("claim", "formula")]
    others = [item for item in items if item.kind in ("claim", "formula")]
    verdicts = [item.verdict for item in others if not item.reconstructed]
    figures = [item for item in others if item.figure]
    return Tally(
        entries=len(items),
        numbers=len(numbers),
        wrong_numbers=sum(item.verdict.disagrees for item in numbers),
        statements=len(verdicts),
        holding=verdicts.count(Verdict.HOLDS),
        conditional=verdicts.count(Verdict.CONDITIONAL),
        refuted=verdicts.count(Verdict.REFUTED),
        untested=verdicts.count(Verdict.UNTESTED),
        reconstructions=len(others) - len(verdicts),
        claimed_figures=len(figures),
        doubtful_figures=sum(item.verdict.disagrees for item in figures),
        outright=sum(item.outright for item in items),
        stored=sum(bool(item.runs) for item in items),
        failures=sum(bool(item.failure) for item in items),
    )

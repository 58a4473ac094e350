"""Every number, formula and claim of the four sources, each with a computed verdict."""

from cardodds.ledger.audit import entries, entry
from cardodds.ledger.counts import Tally, tally
from cardodds.ledger.judging import judge
from cardodds.ledger.lookup import find
from cardodds.ledger.model import Entry, Verdict
from cardodds.ledger.records import frame

__all__ = ["Entry", "Tally", "Verdict", "entries", "entry", "find", "frame", "judge", "tally"]

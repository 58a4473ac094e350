"""``--caller`` and ``--shover``: the price of calling an all-in."""

from dataclasses import asdict, dataclass
from decimal import Decimal
from math import inf

from cardodds import poker
from cardodds.cli.icm.report import Line, Report, Value, fields, money_style, number, plain
from cardodds.errors import InputError
from cardodds.poker.bubble import OUTCOMES
from cardodds.poker.table import shortened
from cardodds.reading.numbers import readings


@dataclass(frozen=True)
class Call:
    table: poker.FinalTable
    model: str
    bet: Decimal
    caller: int
    shover: int
    tie: Decimal
    posted: list[Decimal] | None
    exact: bool

    def report(self) -> Report:
        values, style = self._values(), money_style(self.table.pool)
        caller, shover = self.table.names[self.caller], self.table.names[self.shover]
        notes = [f"{caller} calls the all-in of {shover}, with a {self.tie:.2%} chance of a tie."]
        if values["needed"] > 1 - float(self.tie):
            notes.append("No hand wins often enough to call.")
        elif values["needed"] <= 0:
            notes.append("The split pots alone pay for the call.")
        rows: list[Line] = [
            [f"equity after {outcome}", number(values[key], style)]
            for key, outcome in OUTCOMES.items()
        ]
        rows.append(["bubble factor", number(values["bubble_factor"], ",.3f")])
        rows.append(["win probability needed", number(values["needed"], ".2%")])
        understood = [self.table.summary, self.table.read_as, self._players()]
        return Report(["quantity", self.model], rows, notes=understood + notes)

    def document(self) -> dict[str, object]:
        document: dict[str, object] = {
            "model": self.model,
            "caller": self.table.names[self.caller],
            "shover": self.table.names[self.shover],
            "tie": plain(self.tie),
            "players": [{"name": name, "stack": plain(stack)} for name, stack in self._seated()],
        }
        for key, value in self._values().items():
            document |= {key: None} if value == inf else fields(key, value)
        return document

    def _seated(self) -> list[tuple[str, Decimal]]:
        return list(zip(self.table.names, self.table.stacks, strict=True))

    def _players(self) -> str:
        """No row of this answer shows who was read."""
        shown = shortened([[f"{name}: {stack:,f}"] for name, stack in self._seated()])
        return f"Players: {'; '.join(player for (player,) in shown)}."

    def _values(self) -> dict[str, Value]:
        priced = poker.all_in(
            self.table.stacks,
            self.table.prizes,
            caller=self.caller,
            shover=self.shover,
            tie=self.tie,
            posted=self.posted,
            model=self.model,
            bet=self.bet,
            exact=self.exact,
            names=self.table.labels,
        )
        return asdict(priced)


def read_tie(text: str) -> Decimal:
    """A chance, written as a share of 1 or with a per cent sign.

    >>> read_tie("2.5%"), read_tie("0,025")
    (Decimal('0.025'), Decimal('0.025'))
    """
    scale = 100 if text.strip().endswith("%") else 1
    for value in readings(text.strip().removesuffix("%")).values():
        if 0 <= value <= scale:
            return value / scale
    raise InputError(f"--tie must be a chance such as 0.02 or 2%, not {text!r}")

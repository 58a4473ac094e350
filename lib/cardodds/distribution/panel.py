"""A law as a short table with bars."""

from collections.abc import Mapping
from fractions import Fraction
from heapq import nlargest
from typing import Any

from cardodds.distribution.exact import add_up, is_amount, mean_of
from cardodds.notation import Panel, decimal, is_short, number, percent

ROWS_SHOWN = 20


def law_panel(law: Mapping[Any, Fraction], heading: str) -> Panel:
    if not all(isinstance(chance, int | float | Fraction) for chance in law.values()):
        # A program may store anything in a dict.
        return Panel("", [[label(value), str(entry)] for value, entry in law.items()])
    shown = set(nlargest(ROWS_SHOWN - 1, law, law.__getitem__) if len(law) > ROWS_SHOWN else law)
    rows = [(label(value), chance) for value, chance in law.items() if value in shown]
    tallest = max((chance for _, chance in rows), default=0) or 1
    bars = [float(chance / tallest) for _, chance in rows]
    if rest := [chance for value, chance in law.items() if value not in shown]:
        rows.append(
            (f"{len(rest):,} {'rarer' if min(rest) < tallest else 'more'} values", add_up(rest))
        )
        bars.append(0)
    exact = all(is_short(Fraction(chance)) for _, chance in rows)
    return Panel(
        "",
        [[name, percent(chance), *([str(chance)] if exact else [])] for name, chance in rows],
        [heading, "Chance", *(["Exactly"] if exact else [])],
        f"Mean {number(mean_of(law))}" if law and all(map(is_amount, law)) else "",
        bars,
    )


def label(value: object) -> str:
    """A value as a table or an axis names it."""
    # A named tuple, such as a card, has its own way to print.
    if type(value) is tuple:
        return f"({', '.join(map(label, value))})"
    if isinstance(value, Fraction) and not is_short(value):
        return decimal(value, 8)
    if isinstance(value, int) and value.bit_length() > 128:
        return decimal(value, 8)
    text = str(value)
    return text if text.strip() and text.isprintable() else repr(text)

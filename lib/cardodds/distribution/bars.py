"""A law as a bar chart."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any

from cardodds.distribution.exact import as_numbers, is_amount
from cardodds.distribution.panel import label
from cardodds.errors import InputError, LimitError

MAX_BARS = 2_000


def plot_bars(law: Mapping[Any, Fraction], ax: Any, style: Mapping[str, Any]) -> Any:
    if len(law) > MAX_BARS:
        raise LimitError(
            f"a plot stops at {MAX_BARS:,} values, and this law has {len(law):,}: "
            "group them with map first"
        )
    try:
        from matplotlib import pyplot, ticker
    except ImportError:
        raise InputError("a plot needs matplotlib: install the [notebooks] extra") from None

    ax = pyplot.gca() if ax is None else ax
    words = {name: style[name] for name in ("title", "xlabel", "ylabel") if name in style}
    style = {name: value for name, value in style.items() if name not in words}
    heights = [float(100 * chance) for chance in law.values()]
    if all(map(is_amount, law)):
        places = [float(value) for value, _ in as_numbers(law, "a plot")]
        gap = min((b - a for a, b in pairwise(sorted(places)) if b > a), default=1)
        ax.bar(places, heights, **{"width": 0.8 * gap, **style})
        whole = all(place.is_integer() for place in places)
        ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=whole, steps=[1, 2, 5, 10]))
    else:
        names = [label(value) for value in law]
        ax.bar(range(len(names)), heights, tick_label=names, **style)
        ax.tick_params(axis="x", labelrotation=90 if sum(map(len, names)) > 50 else 0)
    ax.set(**{"ylabel": "Probability (%)", **words})
    return ax

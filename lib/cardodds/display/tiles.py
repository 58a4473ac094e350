"""Dominoes drawn as rows of tiles."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cardodds.display.diagrams import labelled_row
from cardodds.display.tables import table
from cardodds.errors import InputError, whole_number

Tiles = tuple[tuple[int, int], ...]

# Where the pips of each number stand in a square of three by three, read like a page.
_PLACES = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 1, 2, 6, 7, 8))
_TILES = "display:flex;flex-wrap:wrap;gap:6px 8px"
_TILE = "display:flex;border:1px solid #555;border-radius:4px;background:#fff"
_HALF = "position:relative;box-sizing:content-box;width:22px;height:22px"
# A pip is all border, because printers leave backgrounds out.
_PIP = "position:absolute;border:2px solid #111;border-radius:50%"


@dataclass(frozen=True, repr=False)
class TileDiagram:
    """Labelled rows of tiles for a notebook cell to show."""

    rows: tuple[tuple[str, Tiles], ...]

    def __repr__(self) -> str:
        return "\n".join(f"{label}: {_written(row)}" for label, row in self.rows)

    def _repr_html_(self) -> str:
        return "\n".join(_row(label, row) for label, row in self.rows)

    def _repr_latex_(self) -> str:
        rows = [(label, _written(row)) for label, row in self.rows]
        return table(["", "Tiles"], rows)._repr_latex_()


def tiles(labelled: Mapping[str, Iterable[tuple[int, int]]]) -> TileDiagram:
    """Draw rows of dominoes, each after its label, with every tile the way round it is given.

    >>> tiles({"Your hand": [(1, 1), (1, 4)], "The line": [(6, 1), (1, 3)]})
    Your hand: 1|1 1|4
    The line: 6|1 1|3
    """
    return TileDiagram(tuple((label, tuple(map(_checked, row))) for label, row in labelled.items()))


def _checked(tile: tuple[int, int]) -> tuple[int, int]:
    if not isinstance(tile, tuple | list) or len(tile) != 2:
        raise InputError(f"a tile is a pair of numbers such as (1, 4), not {tile!r}")
    left, right = (whole_number("a number on a tile", end, most=len(_PLACES) - 1) for end in tile)
    return left, right


def _written(row: Tiles) -> str:
    return " ".join(f"{left}|{right}" for left, right in row) or "no tiles"


def _row(label: str, row: Tiles) -> str:
    spoken = ", ".join(f"{left} and {right}" for left, right in row)
    drawn = "".join(_tile(*tile) for tile in row)
    return labelled_row(
        label, f'<span style="{_TILES}">{drawn or "no tiles"}</span>', spoken=spoken or "no tiles"
    )


def _tile(left: int, right: int) -> str:
    return (
        f'<span style="{_TILE}">'
        f'<span style="{_HALF};border-right:1px solid #bbb">{_pips(left)}</span>'
        f'<span style="{_HALF}">{_pips(right)}</span></span>'
    )


def _pips(number: int) -> str:
    return "".join(
        f'<span style="{_PIP};top:{3 + 6 * (place // 3)}px;left:{3 + 6 * (place % 3)}px"></span>'
        for place in _PLACES[number]
    )

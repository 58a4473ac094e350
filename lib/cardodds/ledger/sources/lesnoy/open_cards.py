"""What is said about the play of the six spades, judged by the stored run over every layout."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from cardodds.ledger.checks import Checks, Finding, Printed, claim, finding, readings
from cardodds.ledger.sources.lesnoy.examples import SIX_SPADES, fatal_shapes
from cardodds.preferans.nine_shapes import LEADERS, NAME, Outcome, Shape, nine_shape_outcomes

CONTRACT = 6
HEDGED_SHAPE = (4, 2, 2, 2)
# The author puts no figure on "slight". The evidence gives this reading of it and the shares.
SLIGHT = Fraction(1, 20)
ON_LEAD = ("with declarer on lead", "with its holder on lead", "with his partner on lead")


def checks() -> Checks:
    yield "lesnoy.shapes.fatal", claim(_no_other_shape, runs=[NAME])
    yield "lesnoy.shapes.4222", claim(_usually_beats, runs=[NAME])
    yield "lesnoy.shapes.4222-escapes", claim(_slight_chances, runs=[NAME])
    yield "lesnoy.shapes.mirror-tricks", claim(_mirror_tricks, runs=[NAME])


@dataclass(frozen=True)
class _Tally:
    layouts: int
    beaten: int

    @property
    def made(self) -> int:
        return self.layouts - self.beaten

    @property
    def chance(self) -> Fraction:
        return Fraction(self.made, self.layouts)


def _tally(found: Iterable[Outcome]) -> _Tally:
    rows = list(found)
    return _Tally(
        sum(row.layouts for row in rows), sum(row.layouts for row in rows if row.tricks < CONTRACT)
    )


def _written(shape: Shape) -> str:
    return "-".join(map(str, shape))


def _against_hedged(rows: list[Outcome]) -> list[_Tally]:
    """With declarer, the holder of the shape and his partner on lead."""
    held = [row for row in rows if HEDGED_SHAPE in (row.left, row.right)]
    seats = [(0, 1, 2) if row.left == HEDGED_SHAPE else (0, 2, 1) for row in held]
    return [
        _tally(row for row, seat in zip(held, seats, strict=True) if row.leader == seat[role])
        for role in range(3)
    ]


def _no_other_shape(printed: Printed) -> Finding:
    rows, listed = nine_shape_outcomes(printed.data), set(fatal_shapes(printed))
    others = [row for row in rows if row.tricks < CONTRACT and not {row.left, row.right} & listed]
    own = _tally(row for row in rows if row.leader == 0)
    missed = [_tally(row for row in others if row.leader == seat).beaten for seat in LEADERS]
    shapes = sorted({_written(max(row.left, row.right)) for row in others})
    return readings(
        {"with declarer on lead": not missed[0], "with a defender on lead": not any(missed[1:])},
        f"With declarer on lead, {own.beaten:,} of the {own.layouts:,} layouts beat six, and "
        f"{missed[0]:,} of them are off the list. With the left defender on lead {missed[1]:,} are "
        f"off it, and with the right {missed[2]:,}: the unlisted shapes are "
        f"{', '.join(shapes) or 'none'}.",
        values={
            "layouts": own.layouts,
            "beaten": own.beaten,
            "unlisted_own_lead": missed[0],
            "unlisted_left_lead": missed[1],
            "unlisted_right_lead": missed[2],
        },
    )


def _usually_beats(printed: Printed) -> Finding:
    tallies = own, holder, partner = _against_hedged(nine_shape_outcomes(printed.data))
    return readings(
        {lead: 0 < each.made < each.beaten for lead, each in zip(ON_LEAD, tallies, strict=True)},
        f"Usually but not always, as he says: of its {own.layouts:,} layouts the shape beats six "
        f"in {holder.beaten:,} when its holder leads, {partner.beaten:,} when his partner does and "
        f"{own.beaten:,} when declarer does. The run counts tricks, not which suit is led.",
        values={
            "layouts": own.layouts,
            "beaten_own_lead": own.beaten,
            "beaten_holder_leads": holder.beaten,
            "beaten_partner_leads": partner.beaten,
        },
    )


def _slight_chances(printed: Printed) -> Finding:
    rows = nine_shape_outcomes(printed.data)
    tallies = own, holder, partner = _against_hedged(rows)
    overall = Fraction(own.made, _tally(row for row in rows if row.leader == 0).layouts)
    return readings(
        {lead: each.chance < SLIGHT for lead, each in zip(ON_LEAD, tallies, strict=True)},
        f"Against this shape declarer makes six in {float(holder.chance):.0%} of the layouts when "
        f"its holder leads, {float(partner.chance):.0%} when the other defender does and "
        f"{float(own.chance):.0%} on his own lead, which is {float(overall):.2%} of all layouts. "
        f"We take slight to mean under {float(SLIGHT):.0%}.",
        values={
            "own_lead": own.chance,
            "holder_leads": holder.chance,
            "partner_leads": partner.chance,
            "of_all_layouts": overall,
        },
    )


def _mirror_tricks(printed: Printed) -> Finding:
    rows = [
        row
        for row in nine_shape_outcomes(printed.data)
        if SIX_SPADES.shape in (row.left, row.right)
    ]
    tricks = sorted({row.tricks for row in rows})
    layouts = _tally(row for row in rows if row.leader == 0).layouts
    return finding(
        tricks == [printed("lesnoy.shapes.mirror-tricks")],
        f"In the {layouts:,} layouts with the mirror shape, whoever leads, declarer takes "
        f"{' or '.join(map(str, tricks))} tricks.",
        values={"layouts": layouts, "most_tricks": max(tricks)},
    )

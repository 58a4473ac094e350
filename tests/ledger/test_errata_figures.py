"""Every figure in the prose of errata.toml is one that we compute, or that a source prints."""

import re
from fractions import Fraction as F
from math import comb

import pytest

from cardodds import bridge, ledger, poker, preferans
from cardodds.ledger.figures import read_figure

# Labels such as "Table 6", shapes such as 4-1-0-5 and holdings such as KJ7 are not figures.
LABEL = re.compile(r"(Table|[Ee]xamples?|Rule|Principle|[Ff]ormula) \(?\d( and \d)?|\d(-\d)+")
FIGURE = re.compile(r"(?<![\w.,])\d+(?:,\d{3})*(?:\.\d+)?%?")


def figures(text):
    return FIGURE.findall(LABEL.sub("", text))


def numbers(item):
    """An entry's named values, and the figures of its statement and evidence."""
    named = [v[0] if isinstance(v, tuple) else v for v in item.values.values()]
    worded = [value for value in named if isinstance(value, str)]
    written = figures(" ".join([item.printed, item.figure, item.computed, *worded]))
    return [value for value in named if not isinstance(value, str)] + [
        read_figure(text, thousands_comma=True).value for text in written
    ]


def printed(*names):
    return [read_figure(ledger.entry(name).figure).value for name in names]


def beaten():
    """The chance that Lesnoy's six is beaten, with declarer and with a defender on lead."""
    found = ledger.entry("lesnoy.shapes.fatal").values
    rows = preferans.nine_shapes.nine_shape_outcomes()
    lost = [sum(r.layouts for r in rows if r.tricks < 6 and r.leader == n) for n in (0, 1)]
    return [F(count, found["layouts"]) for count in lost]


def commonest_losers():
    laws = [bridge.loser_distribution(rule=rule) for rule in ("simple", "usual")]
    return [max(law, key=law.get) for law in laws]


def misprint():
    slip, hand = ledger.entry("iz.table7.kj7.z1"), preferans.expected_strength("AKQJ.KJ7.KJ7.")
    spread = 2 * F(5 * 17, comb(22, 2)) * slip.difference
    return [*slip.exact.as_integer_ratio(), slip.exact, hand, hand + spread]


def ten_cards():
    holdings = preferans.suit.holdings()
    lose = sum(preferans.strength(h, model="dealt") < preferans.strength(h) for h in holdings)
    hand = "A987.AJ7.KQ.K"
    return [lose, *(preferans.expected_strength(hand, model=m) for m in ("coin", "dealt"))]


def chips_to_cover_the_rake():
    def worth(extra):
        return poker.equities([1500 + extra, *[1500 - extra / 4] * 4], [250, 150, 100])[0]

    needed = next(extra for extra in range(0, 500, 10) if worth(extra) >= 110)
    return [15, 1, round(needed, -2), *printed("icm.rake.chips-to-win")]


def lowest_threshold_with_eight_to_one():
    bids = preferans.threshold_study().deals.query("sure_tricks < 6 and E > 6.05")
    made, down = bids.weight[bids.tricks_1 >= 6].sum(), bids.weight[bids.tricks_1 == 5].sum()
    return [6.05] if 8 < made / down < 8.2 else []


def midpoint_of_kq7():
    ends = printed("iz.table6.kq8-kq7.z", "iz.table6.kq8-kq7.z2")
    return [*ends, 2]


# What an erratum quotes beyond its own entry's evidence.
BEYOND = {
    "bridge.counts.hands-formula": lambda: [52 - 13],
    "bridge.loser-rule": commonest_losers,
    "lesnoy.shapes.fatal": lambda: [100 * F(121, comb(20, 10)), *beaten()],
    "lesnoy.shapes.4222-escapes": lambda: [
        *beaten(),
        ledger.entry("lesnoy.formula.6").values["true"],
    ],
    "iz.ten-cards.least-gain": ten_cards,
    "iz.table7.kj7.z1": misprint,
    "iz.extra.conjecture": midpoint_of_kq7,
    "iz.play.all-pass-loss": lambda: [
        ledger.entry("iz.principle2.statement").values["break_even"],
        *printed("iz.play.threshold"),
    ],
    "iz.principle2.statement": lambda: printed("iz.play.threshold"),
    "iz.play.eight-to-one": lowest_threshold_with_eight_to_one,
    "icm.claim.break-even": chips_to_cover_the_rake,
}


def unsupported(text, known):
    return [
        each
        for each in figures(text)
        if not any(map(read_figure(each, thousands_comma=True).is_rounding_of, map(F, known)))
    ]


def test_each_figure_of_an_erratum_is_computed(everything):
    loose = {}
    for item in everything:
        if item.reason:
            known = numbers(item) + BEYOND.get(item.id, list)()
            loose[item.id] = unsupported(f"{item.reason} {item.consequence}", known)
    assert len(loose) > 20
    assert {name: found for name, found in loose.items() if found} == {}


@pytest.mark.parametrize(("old", "new"), [("52.9%", "59.2%"), ("50.2%", "50.3%")])
def test_a_slip_in_an_erratum_is_noticed(old, new):
    item = ledger.entry("iz.dominoes.attack")
    assert unsupported(item.reason.replace(old, new), numbers(item)) == [new]


def test_keeping_to_the_papers_threshold_costs_about_half_a_whist_a_deal_at_most():
    study = preferans.threshold_study()
    rules = [study.rule(seat=n, passing=how) for n in (1, 2, 3) for how in ("played", "outbid")]
    assert 40 < max(rule.forgone.high for rule in rules) < 55

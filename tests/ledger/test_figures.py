"""Figures as papers print them, and the slips behind wrong ones."""

from decimal import Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardodds import InputError, ledger
from cardodds.ledger.figures import possible_figures, read_figure
from cardodds.ledger.slips import likely_slip

HANDS = 2_598_960
FULL_HOUSE, ROYAL, PAIR = F(3744, HANDS), F(4, HANDS), F(1_098_240, HANDS)


@pytest.mark.parametrize(
    ("printed", "exact", "verdict"),
    [
        ("1 in 694.1667", FULL_HOUSE, "rounded"),
        ("1 in 694.16", FULL_HOUSE, "truncated"),
        ("1 in 694.18", FULL_HOUSE, "mismatch"),
        ("1/694", FULL_HOUSE, "rounded"),
        ("1/3", F("0.3"), "mismatch"),
        ("about one in 700", FULL_HOUSE, "rounded"),
        ("42 out of 100", PAIR, "rounded"),
        ("1 in 2.6 million", F(1, HANDS), "rounded"),
        ("649,739 : 1", ROYAL, "exact"),
        ("649,740 to 1", ROYAL, "mismatch"),
        ("649,741-to-1", ROYAL, "mismatch"),
        ("1 : 649,739 in favour", ROYAL, "exact"),
        ("1:2 against", F(2, 3), "exact"),
        ("1 to 2 against", F(1, 3), "mismatch"),
        ("3 to 2", F(2, 5), "exact"),
        ("3 to 2 in favor", F(3, 5), "exact"),
        ("3 to 2 on", F(2, 5), "mismatch"),
        ("624/2,598,960", F(1, 4165), "exact"),
        ("624 / 2 598 690", F(1, 4165), "mismatch"),
        ("2.6 million", HANDS, "rounded"),
        ("2.7 million", HANDS, "mismatch"),
        ("2,600,000", HANDS, "rounded"),
        ("2,500,000", HANDS, "mismatch"),
        ("2,600,000.", HANDS, "mismatch"),
        ("20", 24, "mismatch"),
        ("10,200", 10_240, "mismatch"),
        ("1 in 220", F(1, 221), "mismatch"),
        ("about 10,200", 10_240, "rounded"),
        ("about 40%", PAIR, "rounded"),
        ("about 1,000", 960, "rounded"),
        ("about 1,000", 600, "mismatch"),
        ("0·423", PAIR, "rounded"),
        ("0·105", F("0.105"), "exact"),
        ("42·3%", PAIR, "rounded"),
        ("2·10⁻⁶", ROYAL, "rounded"),
        ("1.54·10-6", ROYAL, "rounded"),
        ("100%", F("0.97"), "mismatch"),
        ("42.3 per cent", PAIR, "rounded"),
        ("<0.001", ROYAL, "rounded"),
        ("< 0.001", F(1, 1000), "mismatch"),
        ("<= 0.001", F(1, 1000), "rounded"),
        (">99.9%", F("0.9985"), "mismatch"),
        ("<10^-5", ROYAL, "rounded"),
        ("0.50 ± 0.01", F("0.52"), "sampled"),
        ("0.50 ± 0.01 SE", F("0.53"), "sampled"),
        ("0.50 ± 0.01 (CI)", F("0.53"), "mismatch"),
        ("0.50 ± 0.01 (95% CI)", F("0.525"), "sampled"),
        ("0.50 ± 0.01 (95% CI)", F("0.526"), "mismatch"),
        ("50 ± 1%, 95% confidence interval", F("0.526"), "mismatch"),
        ("0.50 ± 0.01 [90% C.I.]", F("0.528"), "sampled"),
        ("0.50 ± 0.01 99% CI", F("0.522"), "mismatch"),
        ("0.50 ± 0.01 (s.e.)", F("0.53"), "sampled"),
        ("50 ± 10% CI", F("0.64"), "sampled"),
        ("0.50 +/- 0.01", F("0.55"), "mismatch"),
        ("50 ± 1% se", F("0.53"), "sampled"),
        ("50% ± 1", F("0.55"), "mismatch"),
        ("(1.5 ± 0.1) × 10⁻⁶ SE", F("1.8e-6"), "sampled"),
        ("1.54 × 10^{-6}", ROYAL, "rounded"),
        ("1.54E-06", ROYAL, "rounded"),
        ("0.000 001 5", ROYAL, "rounded"),
        ("0." + "123456789" * 4, Decimal("0." + "123456789" * 4), "exact"),
    ],
)
def test_verdicts(printed, exact, verdict):
    assert ledger.judge(printed, exact) == verdict


@pytest.mark.parametrize(
    "printed", ["1 1/2", "12 5", "1 in 0", "0.2-0.3", "0.2 to 0.3", "3:2:1", "<5 to 1", "1 ± -1"]
)
def test_what_is_no_single_figure_is_refused(printed):
    with pytest.raises(InputError, match="not a number"):
        ledger.judge(printed, F(1, 4))


@pytest.mark.parametrize(
    ("printed", "exact", "message"),
    [
        ("1 : 2", F(1, 3), "three meanings"),
        ("1 : 2", F(2, 3), "three meanings"),
        ("50 ± 3%", F("0.6"), "add SE"),
        ("1·105", F("1.105"), "not a number"),
    ],
)
def test_no_reading_is_guessed(printed, exact, message):
    with pytest.raises(InputError, match=message):
        ledger.judge(printed, exact)


def test_odds_stand_for_a_chance():
    with pytest.raises(InputError, match="chance"):
        ledger.judge("649,739 : 1", 649_739)


@given(st.integers(1, 10**6), st.integers(1, 10**6), st.integers(1, 4), st.sampled_from([-2, 2]))
def test_pythons_rounding_is_right_and_two_units_off_is_wrong(wins, losses, places, off):
    chance = F(wins, wins + losses)
    for form, shown in ("{}%", 100 * chance), ("1 in {}", 1 / chance), ("{} : 1", 1 / chance - 1):
        right = Decimal(f"{float(shown):.{places}f}")
        wrong = right + Decimal(off).scaleb(-places)
        assert ledger.judge(form.format(right), chance) in ("exact", "rounded")
        assert wrong <= 0 or ledger.judge(form.format(wrong), chance) == "mismatch"


@given(st.lists(st.sampled_from([*"0012.,/%<±:-e ", " in ", " million", "10^"]), max_size=8))
def test_whatever_is_read_is_read_again_from_its_own_text(pieces):
    for figure in possible_figures("".join(pieces)):
        assert read_figure(figure.text).value == figure.value


@pytest.mark.parametrize(
    ("printed", "exact", "slip"),
    [
        ("2.72", F("2.275"), "two digits exchanged"),
        ("0.4262", PAIR, "two digits exchanged"),
        ("1 in 649.17", FULL_HOUSE, "two digits exchanged"),
        ("259,960", HANDS, "a digit dropped"),
        ("0.457", PAIR, ""),
        ("0.4257", PAIR, "a digit dropped"),
        ("25,998,960", HANDS, "a digit too many"),
        ("0.0144", FULL_HOUSE, "a zero dropped or added, or the point misplaced"),
        ("0.732", PAIR, "odds for chance"),
        ("1 in 693.17", FULL_HOUSE, "odds for chance"),
        ("694.17 : 1", FULL_HOUSE, "chance for odds: N to 1 where it is 1 in N"),
        ("1 in 695.17", FULL_HOUSE, "1 added to N, as if it were odds"),
        ("57.7%", PAIR, "the complement"),
        ("42.3", PAIR, "a percentage without its sign"),
        ("10,200", 10_240, "a round number: if it is meant as one, put 'about' before it"),
        ("2,508,961", HANDS, ""),
        ("2,568,960", HANDS, "one wrong digit"),
    ],
)
def test_slips(printed, exact, slip):
    assert likely_slip(read_figure(printed, thousands_comma=True), F(exact)) == slip


def test_a_level_alone_is_no_part_of_the_margin():
    with pytest.raises(InputError, match="is not a number"):
        ledger.judge("0.50 ± 0.01 95%", F(1, 2))

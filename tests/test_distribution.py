import copy
import math
import pickle
import statistics
from decimal import Decimal
from fractions import Fraction
from itertools import product
from operator import add, sub

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from IPython.lib.pretty import pretty
from matplotlib.figure import Figure

import cardodds
from cardodds import Distribution, ImpossibleCondition, InputError, Interval, LimitError

DIE = Distribution.uniform(range(1, 7))
outcomes = st.lists(st.fractions(-5, 5, max_denominator=3), min_size=1, max_size=8)


@given(outcomes, outcomes)
def test_a_law_agrees_with_its_listed_outcomes(xs, ys):
    law = Distribution.uniform(xs)
    assert law.mean() == statistics.mean(xs)
    assert law.variance() == statistics.pvariance(xs)
    assert law.probability(lambda x: x > 0) == Fraction(sum(x > 0 for x in xs), len(xs))
    sums = [x + y for x, y in product(xs, ys)]
    assert law + Distribution.uniform(ys) == {s: Fraction(sums.count(s), len(sums)) for s in sums}
    gaps = [x - y for x, y in product(xs, ys)]
    assert law - Distribution.uniform(ys) == Distribution.uniform(gaps)
    sizes = [abs(x) for x in xs]
    assert law.map(abs) == {x: Fraction(sizes.count(x), len(xs)) for x in sizes}
    kept = [x for x in xs if x >= xs[0]]
    assert law.given(lambda x: x >= xs[0]) == {x: Fraction(kept.count(x), len(kept)) for x in kept}


def test_it_is_still_a_dict():
    assert isinstance(DIE, dict)
    assert dict.fromkeys(range(1, 7), Fraction(1, 6)) == DIE
    for twin in (DIE.copy(), copy.deepcopy(DIE), pickle.loads(pickle.dumps(DIE))):
        assert twin.mean() == Fraction(7, 2)


def test_sum_adds_laws_and_a_number_shifts_one():
    assert sum([DIE] * 3)[10] == Fraction(27, 216)
    assert list(DIE + 10) == [11, 12, 13, 14, 15, 16]
    assert 7 - DIE == DIE == -(DIE - 7)
    with pytest.raises(TypeError, match="two things"):
        2 * DIE


def test_a_float_counts_as_the_decimal_that_was_typed():
    law = Distribution({0.1: 0.1, 0.2: 0.2, 0.3: 0.7})
    assert law.mean() == Fraction(26, 100)
    assert (law + law)[0.4] == Fraction(18, 100)
    assert (law + law).probability(lambda total: total <= 0.3) == Fraction(5, 100)


def test_a_float_from_a_division_counts_as_its_fraction():
    assert Distribution({0: 1 / 3, 1: 2 / 3}).mean() == Fraction(2, 3)
    assert Distribution(DIE.to_series()) == DIE
    assert DIE.map(lambda face: face / 3).mean() == Fraction(7, 6)
    assert Distribution({2**0.5: 1}).mean() == Fraction("1.4142135623730951")


@pytest.mark.parametrize("kind", [Decimal, np.float32, sp.Float])
def test_other_kinds_of_decimal_are_exact(kind):
    assert Distribution({0: kind("0.9"), kind("0.3"): kind("0.1")}).mean() == Fraction(3, 100)


@pytest.mark.parametrize(
    "weights",
    [
        pd.Series({1: 1, 2: 3}),
        {1: sp.Rational(1, 8), 2: sp.Rational(3, 8)},
        [(1, 1), (2, 1), (2, 2)],
    ],
)
def test_weights_may_come_from_other_libraries(weights):
    assert Distribution.from_weights(weights) == {1: Fraction(1, 4), 2: Fraction(3, 4)}


def test_numpy_values_do_not_overflow():
    assert Distribution.uniform(np.array([0, 2**62])).variance() == 2**122
    small = np.array([100, 120], np.int8)
    for law in (Distribution.uniform(small), Distribution(dict.fromkeys(small, 0.5))):
        assert law.map(lambda x: x * x).mean() == 12200
        assert law.map(lambda x: np.greater(x, 110)).mean() == Fraction(1, 2)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: Distribution({1: 0.5, 2: 0.4}), "add up to 9/10"),
        (lambda: Distribution({1: 0.33333, 2: 0.66666}), "add up to 1 - 0.00001,"),
        (lambda: Distribution.uniform(pd.DataFrame([[5, 6, 7]])), "one column"),
        (lambda: Distribution.from_weights(pd.DataFrame({"a": [1]})), "one column"),
        (lambda: Distribution.uniform(pd.Series([1, None])), "missing values"),
        (lambda: Distribution({1: -1, 2: 2}), "from 0 up"),
        (lambda: Distribution({1: float("nan")}), "from 0 up"),
        (lambda: Distribution([1, 2, 3]), "uniform"),
        (lambda: Distribution.uniform({1: 5}), "from_weights"),
        (lambda: Distribution.uniform([]), "at least one"),
        (lambda: DIE.probability(6), "takes a function"),
        (lambda: DIE.map(lambda x: [x]), "use a tuple"),
        (lambda: DIE.map(str).mean(), "numbers"),
        (lambda: DIE.map(lambda x: (x,)) + DIE.map(lambda x: (x,)), "numbers"),
    ],
)
def test_a_misuse_names_its_cause(ask, cause):
    with pytest.raises(InputError, match=cause):
        ask()


def test_a_condition_with_no_chance_is_impossible():
    with pytest.raises(ImpossibleCondition):
        Distribution({0: 0, 1: 1}).given(lambda x: x == 0)


def test_a_huge_sum_or_plot_is_refused():
    wide = Distribution.uniform(range(4000))
    for ask in (lambda: wide + wide, wide.plot):
        with pytest.raises(LimitError):
            ask()


def test_a_long_law_shows_its_likeliest_values_and_accounts_for_the_rest():
    law = Distribution.from_weights({n: n for n in range(1, 101)})
    lines = pretty(law).splitlines()
    assert len(lines) == 22
    assert lines[1].startswith("82 ")
    assert lines[-2].split()[:4] == ["81", "rarer", "values", "65.76%"]


def test_a_fraction_of_thousands_of_digits_is_shown_short():
    tiny = Fraction(1, 7**9000)
    law = Distribution({tiny: tiny, 1: 1 - tiny})
    assert len(repr(law)) < 250
    assert ">99.99%" in repr(law)
    assert len(law._repr_html_()) < 1500


def test_odd_values_and_entries_are_shown():
    lines = repr(Distribution.uniform(["a\nb", "\x1b[2J", "", 10**5000])).splitlines()
    assert [line.split()[0] for line in lines[1:]] == [r"'a\nb'", r"'\x1b[2J'", "''", "1e+5000"]
    assert "81 more values" in repr(Distribution.uniform(range(100)))
    reused = Distribution({1: 1})
    reused[1] = "100%"
    assert repr(reused) == "1  100%"


def test_an_interval_holds_the_numbers_between_its_ends():
    assert [x in Interval(1, 0, 2) for x in (-0.1, 0, Fraction(1, 2), 2, 3)] == [0, 1, 1, 1, 0]


def test_arithmetic_with_a_number_moves_all_of_an_interval():
    interval = Interval(2, 1, 4)
    assert 100 * interval == interval * 100 == interval / 0.01 == Interval(200, 100, 400)
    assert (-interval, 1 - interval, interval - 1) == ((-2, -4, -1), (-1, -3, 0), (1, 0, 3))
    assert 1 + interval == interval + 1 == (3, 2, 5)
    for combine in add, sub:
        with pytest.raises(TypeError, match="plain number"):
            combine(interval, interval)


def test_values_stay_text_in_a_page():
    assert "&lt;script&gt;" in Distribution({"<script>": 1})._repr_html_()


def test_a_series_and_a_plot_hold_the_chances():
    law = Distribution({(3, 2): 0.75, (4, 1): 0.25})
    assert law.to_series().to_dict() == {(3, 2): 0.75, (4, 1): 0.25}
    assert list(law.to_frame()["probability"]) == [0.75, 0.25]
    assert [bar.get_height() for bar in law.plot(ax=Figure().subplots()).patches] == [75, 25]
    axes = DIE.plot(ax=Figure().subplots(), title="A die", color="red")
    assert axes.get_title() == "A die"
    bars = axes.patches
    assert [bar.get_center()[0] for bar in bars] == pytest.approx([1, 2, 3, 4, 5, 6])


@pytest.mark.parametrize(
    ("interval", "text"),
    [
        (Interval(1234.5, 1100, 1369), "1,234 (1,100 to 1,369)"),
        (Interval(-0.001, -0.5, 0.5), "0.00 (-0.50 to 0.50)"),
        (Interval(Fraction(1, 3), Fraction(1, 4), Fraction(1, 2)), "0.33 (0.25 to 0.50)"),
        (Interval(3, 3, 3), "3 (3 to 3)"),
    ],
)
def test_an_interval_keeps_the_digits_that_its_width_supports(interval, text):
    assert str(interval) == pretty(interval) == text


def test_tab_completion_finds_the_games_and_no_plumbing():
    assert {"bridge", "preferans", "poker", "dominoes", "Distribution"} <= set(dir(cardodds))
    assert not {"typing", "importlib", "TYPE_CHECKING"} & set(dir(cardodds))
    assert all(getattr(cardodds, name) for name in dir(cardodds))


def test_an_error_raised_while_the_chances_are_made_keeps_its_message():
    with pytest.raises(InputError, match="do not fit"):
        cardodds.bridge.split_distribution(5, vacant=(2, 2))


def test_floats_of_two_widths_that_print_alike_are_one_value():
    assert Distribution.uniform([np.float32(0.1), 0.1, 0.2])[0.1] == Fraction(2, 3)


def test_floats_that_arithmetic_has_blurred_count_as_the_numbers_meant():
    tenths = DIE.map(lambda face: face * 0.1)
    assert tenths + tenths == (DIE + DIE).map(lambda total: total / 10)
    assert Distribution({0: 0.9, 1: 1 - 0.9})[1] == Fraction(1, 10)
    assert Distribution({0: 0.9999, 1: 1 - 0.9999})[1] == Fraction(1, 10_000)
    assert dict(Distribution.uniform([0.1 + 0.2, 0.3, 1.0])) == {
        0.3: Fraction(2, 3),
        1.0: Fraction(1, 3),
    }
    assert len(Distribution.uniform([1e-20 / 3, 2e-20 / 3, 0.0])) == 3


def test_a_sum_with_too_many_values_and_a_vast_exponent_are_refused():
    units, thousands = (Distribution.uniform(range(0, 3000 * step, step)) for step in (1, 3000))
    with pytest.raises(LimitError, match="1,000,000 different values"):
        units + thousands
    for law in {Decimal("1e-999999999"): 1}, {0: Decimal("1e-999999999")}:
        with pytest.raises(LimitError, match="power of ten"):
            Distribution.from_weights(law)


@pytest.mark.parametrize(
    "scale", [lambda x: x * 0.1234567, lambda x: x * math.pi, lambda x: 100 + x * 0.1 - 100]
)
def test_two_dice_have_eleven_totals_in_any_unit(scale):
    scaled = DIE.map(scale)
    assert list((scaled + scaled).values()) == list((DIE + DIE).values())


def test_computed_chances_need_add_up_only_within_rounding_and_typed_ones_exactly():
    for p in 0.7654321, 0.9999999, math.exp(-1):
        assert float(Distribution({0: p, 1: 1 - p})[0]) == pytest.approx(p, rel=1e-12)
    binomial = Distribution({k: math.comb(10, k) * 0.3**k * 0.7 ** (10 - k) for k in range(11)})
    assert (sum(binomial.values()), float(binomial.mean())) == (1, pytest.approx(3))
    assert dict(Distribution({0.1 + 0.2: 0.5, 0.3: 0.5})) == {0.3: 1}
    with pytest.raises(InputError, match="add up to"):
        Distribution({0: 0.5, 1: 0.5000000000001})


def test_a_named_law_says_what_is_counted_and_is_otherwise_the_same():
    law = Distribution.uniform(range(3))
    named = law.named("Aces <4")
    assert named == law
    assert repr(named).startswith("Aces <4  Chance")
    assert ">Aces &lt;4</th>" in named._repr_html_()
    assert repr(law).startswith("Value  Chance")
    assert repr(named.map(lambda aces: aces > 0)).startswith("Value  Chance")
    with pytest.raises(InputError, match="takes a heading"):
        law.named(4)

from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardodds.teaching.judging import Target, judge

# The true value, the places asked for, and answers parted by bars.
CASES = [
    (
        Fraction(3, 248),
        4,
        {
            "right": "3/248|0.0121|0,0121|1.21%|1,21 %|.012097|1.21e-2|1.21*10^-2|1.21 per cent|"
            'Fraction(3, 248)|"3/248"|≈0.0121|about 0.0121|P = 0.0121.|P(X = 2) ≈ 1.21%|=3/248|'
            "3/248 = 0.0121|3/248 ≈ 0.012|C(3,1)/248|1 - 245/248|0.375/31|0,375/31",
            "too few figures": "0.012|1.2%|0.01|1%|1.2e-2",
            "wrong": "3/249|1.21|0.0120|0.0122|0|0.0|-0.0121|1/80|1 - 246/249",
            "unread": "a few|04-Mar|2026-03-04|3/4/2026|1/0|0.0121 or 0.0122|0.5 = 0.0121|"
            "P = 0.5 or P = 0.0121|0.0121 k|10**10**6|1 in 83|__import__('os')|=|P =",
        },
    ),
    (Fraction(378, 1081), 4, {"right": "1-(38/47)*(37/46)|1 − C(38, 2)/C(47, 2)|0.3497"}),
    (2**0.5 - 1, 3, {"right": "sqrt(2)-1|√2 − 1|-1 + sqrt(2)|29/70", "wrong": "sqrt(2)|5/12"}),
    (Fraction(11, 8), 2, {"right": "1.37|1.38|1 3/8", "wrong": "1.384|1.366|1 1/2"}),
    (1.275, 2, {"right": "1.27|1.28", "too few figures": "1.3|1", "wrong": "1.26|1.2"}),
    (
        1234.5649,
        2,
        {
            "right": "$1,234.56|1234,56|1 234,56 €|1234.56 dollars|1.23456 thousand",
            "too few figures": "1234.6|1235|1230|1200",
            "wrong": "1234.57|-1234.56|1234.56 million",
        },
    ),
    (Fraction(-53, 3), 2, {"right": "−17.67|-53/3|-17.67 whists a deal", "wrong": "17.67"}),
    (Fraction(0), 2, {"right": "0|0.00", "wrong": "0.01|1/300"}),
]


@pytest.mark.parametrize(("true", "places", "answers"), CASES)
def test_the_four_verdicts(true, places, answers):
    expected = {text: verdict for verdict, texts in answers.items() for text in texts.split("|")}
    assert {text: judge(text, Target.to_places(true, places)) for text in expected} == expected


@given(st.fractions(-1000, 1000, max_denominator=10**4), st.integers(1, 6))
def test_the_rule_agrees_with_rounding_by_the_decimal_module(true, places):
    target, long = Target.to_places(true, places), Decimal(true.numerator) / true.denominator
    for way in (ROUND_HALF_UP, ROUND_HALF_DOWN):
        asked, more, fewer = (long.quantize(Decimal(10) ** -(places + n), way) for n in (0, 2, -1))
        assert judge(f"{asked:f}", target) == judge(f"{more:f}", target) == "right"
        if abs(true) >= 1:
            assert judge(f"{fewer:f}", target) in ("right", "too few figures")
        assert judge(f"{asked + 2 * Decimal(10) ** -places:f}", target) == "wrong"


def test_the_tolerance_is_just_what_the_rule_accepts():
    target = Target.to_places(Fraction(1, 8), 3)
    assert target.tolerance == Fraction(5, 10_000)
    verdicts = [judge(text, target) for text in ("0.12449", "0.1245", "0.1255", "0.12551")]
    assert verdicts == ["wrong", "right", "right", "wrong"]


@pytest.mark.parametrize(
    "form", ['"{}".', '"{}."', "“{}” (4 d.p.)", "Answer: '{}'.", 'P = "{}".', '"P = {}".', "«{}»…"]
)
def test_quotation_marks_and_asides_come_in_either_order(form):
    target = Target.to_places(Fraction("0.88163"), 4)
    assert [judge(form.format(n), target) for n in ("0.8816", "0.8817")] == ["right", "wrong"]

"""An answer as a student writes it: a number or an expression, and the words around it.

    answer   = ["Answer:"] [label "="] quantity {"=" quantity} ["(4 d.p.)"] ["." | "..."]
    quantity = ["about"] [currency] expression [scale] [unit]

``≈`` may stand for ``=``, and the whole or a quantity may be in quotation marks.
``reading.syntax`` gives the grammar of an expression. The words are closed lists, since any other
might change the meaning.
"""

import math
import re
from contextlib import suppress
from fractions import Fraction
from numbers import Rational
from typing import NamedTuple, SupportsFloat

from cardodds.errors import InputError, LimitError
from cardodds.reading.arithmetic import evaluate
from cardodds.reading.numerals import COMMA, POINT, Numeral, numerals, plain_text
from cardodds.reading.syntax import MAX_LENGTH

ADVICE = "give one number or expression, such as 12, 0.0121, 3/248, 1.21% or 1 - C(48,5)/C(52,5)"
MAX_BITS = 100_000

_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_UNITS = (
    "ace bet bit card cent chip club cut day deal diamond dollar draw euro game hand heart hour "
    "king loser minute out pack pair place player point position pound race riffle round second "
    "shuffle spade step suit talon tile time tournament trial trick turn whist year"
)
_UNIT = f"(?:{'|'.join(_UNITS.split())})s?"
_QUANTITY = re.compile(
    rf"""
    (?: (?: about | around | roughly | approximately | approx\.? | ~ ) [ ]? )?
    (?P<expression> .+? )
    (?: [ ]? (?P<percent> per[ ]?cent ) | [ ] (?P<scale> {"|".join(_SCALES)} ) )?
    (?: [ ]? (?: {_UNIT} (?: [ ](?:a|per)[ ]{_UNIT} )? | standard[ ]errors? | usd ) )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LABEL = re.compile(r"(?:[^\W\d_][\w' ]{0,40}(?:\(.*\)|\[.*\])?)?")
_EQUALS = re.compile(r"[=≈](?![^(\[]*[)\]])")
_ASIDES = re.compile(
    r"""
    ^ ans(?:wer)? [ ]? :
    | (?: [ ]? \( | [ ] ) (?: to[ ] )? \d\d? [ ]?
      (?: d\.?p | s\.?f | decimal[ ]places? | significant[ ]figures? ) \.? \)? \.? $
    | (?: \.{3} | … | \. ) $
    """,
    re.VERBOSE | re.IGNORECASE,
)
# In British hands 0·25 is a decimal, though it also reads as a product.
_RAISED_POINT = re.compile(r"[+-]?\d+·\d+ ?%?")
_QUOTED = re.compile(r"""["“„«'‘]([^"“”]*)["”“»'’]""")
# A spreadsheet makes a date of 3/4, and the date would pass for a sum or a quotient.
_DATE = re.compile(r"\d{4}([-/])\d\d?\1\d\d?|\d\d?([-/])\d\d?\2(?:\d\d|\d{4})")
_MIXED = re.compile(r"([+-]?)(\d{1,60}) (\d{1,60}) ?/ ?(\d{1,60}) ?(%?)")


class Reading(NamedTuple):
    """One value that an answer can have."""

    value: Fraction
    last_figure: Fraction = Fraction(0)
    """What the last figure of a lone decimal is worth, and 0 for anything else."""
    ratio: bool = False
    """It was made of whole numbers alone and is no decimal, so nothing in it was rounded."""
    computed: bool = False
    """It is a float or a root, whose last bits are noise."""


def read_answer(answer: object) -> list[list[Reading]]:
    """The readings of each quantity in an answer, which is a text or any kind of number.

    "5,398" has two readings, and "3/248 = 0.0121" two quantities. Raises InputError if unread.

    >>> [[str(r.value) for r in each] for each in read_answer("P(A) = 3/4 ≈ 0,75.")]
    [['3/4'], ['3/4']]
    """
    if not isinstance(answer, str):
        return [[_number(answer)]]
    if len(answer) > MAX_LENGTH:
        raise LimitError(f"an answer stops at {MAX_LENGTH} characters")
    parts = [part.strip() for part in _EQUALS.split(_bare(plain_text(answer)))]
    if parts[1:] and _LABEL.fullmatch(parts[0]):
        del parts[0]
    quantities = list(map(_quantity, parts))
    if not all(quantities):
        raise InputError(f"cannot read {answer!r} as a number: {ADVICE}")
    return quantities


def _bare(text: str) -> str:
    """Without the asides, whether they stand outside quotation marks or inside."""
    text = _ASIDES.sub("", text).strip()
    return _ASIDES.sub("", _unquoted(text)) if _QUOTED.fullmatch(text) else text


def _unquoted(text: str) -> str:
    return quoted[1] if (quoted := _QUOTED.fullmatch(text)) else text


def _quantity(text: str) -> list[Reading]:
    parts = _QUANTITY.fullmatch(re.sub("[$£€]", "", _unquoted(text)).strip())
    if not parts or _DATE.fullmatch(parts["expression"]):
        return []
    expression = parts["expression"] + ("%" if parts["percent"] else "")
    scale = _SCALES.get((parts["scale"] or "").lower(), 1)
    found = [*_mixed_number(expression), *map(_numeral, numerals(expression).values())]
    if _RAISED_POINT.fullmatch(expression):
        decimals = numerals(expression.replace("·", POINT)).values()
        found = [*map(_numeral, decimals), *_worked_out(expression)]
    return [
        each._replace(value=each.value * scale, last_figure=each.last_figure * scale)
        for each in found or _worked_out(expression)
    ]


def _numeral(numeral: Numeral) -> Reading:
    if numeral.below:
        return _exact(numeral.value, rounded=POINT in numeral.above + numeral.below)
    last = numeral.unit
    if numeral.above.lstrip("-").isdecimal():
        # The zeros of 1200 may only fill its places, while 10 is taken to mean ten.
        digits = numeral.above.lstrip("-0")
        last *= 10 ** max(0, len(digits) - max(2, len(digits.rstrip("0"))))
    return Reading(numeral.value, last)


def _worked_out(expression: str) -> list[Reading]:
    found = []
    for mark in (POINT, COMMA) if COMMA in expression else (POINT,):
        with suppress(InputError):
            value, exact = evaluate(expression, mark=mark)
            rounded = bool(re.search(rf"{re.escape(mark)}\d", expression))
            found.append(_exact(value, rounded=rounded) if exact else Reading(value, computed=True))
    return found


def _mixed_number(text: str) -> list[Reading]:
    """A calculator, or a spreadsheet's format for fractions, gives 3/2 as "1 1/2"."""
    parts = _MIXED.fullmatch(text)
    if not parts:
        return []
    sign, whole, above, below, percent = parts.groups()
    if int(above) >= int(below):
        return []
    size = (int(whole) + Fraction(int(above), int(below))) / (100 if percent else 1)
    return [_exact(-size if sign == "-" else size)]


def _number(answer: object) -> Reading:
    if isinstance(answer, Rational) and not isinstance(answer, bool):
        top, bottom = int(answer.numerator), int(answer.denominator)
        if max(top.bit_length(), bottom.bit_length()) > MAX_BITS:
            raise LimitError(f"a number stops at {MAX_BITS:,} binary digits: {ADVICE}")
        if bottom == 1:
            with suppress(ValueError, LookupError):
                return _numeral(numerals(str(top))[POINT])
        return _exact(Fraction(top, bottom))
    number = math.nan
    if isinstance(answer, SupportsFloat) and not isinstance(answer, bool):
        with suppress(TypeError, ValueError, OverflowError):
            number = float(answer)
    if not math.isfinite(number):
        raise InputError(f"a {type(answer).__name__} like this is not one real number: {ADVICE}")
    return _numeral(numerals(repr(number).removesuffix(".0"))[POINT])._replace(computed=True)


def _exact(value: Fraction, *, rounded: bool = False) -> Reading:
    is_decimal = pow(10, value.denominator.bit_length(), value.denominator) == 0
    return Reading(value, ratio=not (rounded or is_decimal))

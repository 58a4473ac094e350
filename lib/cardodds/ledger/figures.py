"""Numbers as publications print them: their value, and the size of their last digit.

    figure = [bound] amount | amount "±" amount [kind] | amount "in" amount
           | amount ":" amount [side]
    kind   = "SE" | [level "%"] "CI", which may be in brackets or spelt out
    amount = numeral ["thousand" | "million" | "billion" | "trillion"]
    bound  = "<" | "≤" | ">" | "≥"
    side   = "against" | "in favour" | "on"

``reading.numerals`` gives the numeral. "Out of" does for "in", and "to" for the colon.
"""

import operator
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal, localcontext
from fractions import Fraction
from math import floor

from cardodds.errors import InputError
from cardodds.ledger.scales import Form, Scale
from cardodds.notation import decimal
from cardodds.reading.numerals import COMMA, POINT, Numeral, numerals, plain_text

MAX_LENGTH = 90
USUAL_LEVEL = Decimal(95)
# Fewer last zeros are common in an exact count: 10,200 hands are straights, and 10,240 is an error.
_LEAST_PLAIN_ROUNDING = 1000

_BOUNDS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}
_WORDS = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SPELLINGS = {"<=": "≤", ">=": "≥", "+/-": "±", "+-": "±", "**": "^", "⋅": "·", "$": ""}
_SPELLINGS |= {"per cent": "%", "percent": "%", "favor": "favour", "out of": "in", "one ": "1 "}
_ROUGHLY = re.compile(r"[~≈]|^(?:about|approx\.?|approximately|roughly) ")
_ODDS = re.compile(r"(.+?) ?(?::|-?to-?) ?(.+?)(?: (against|in favour|on))?")
_WITH_MARGIN = re.compile(r"\((.+)±(.+)\)(.+)|(.+)±(.+?)(%?)")
_KIND_OF_MARGIN = re.compile(
    r"""
    (?P<estimate> .+ ± [ ]? \S .*? )
    (?: (?: ,?[ ] [(\[]? | [(\[] )
        (?: (?P<error> s\.?e\.? | standard[ ]error )
          | (?: (?P<level> [1-9]\d (?:\.\d{1,3})? ) [ ]?%[ ]? )?
            (?P<interval> c\.?i\.? | confidence (?:[ ]interval)? ) )
        [)\]]? )?
    """,
    re.VERBOSE,
)
# The raised point of older British print. In 1·105 it may as well be a sign of multiplication.
_RAISED_POINT = re.compile(r"^([-+]?(?:0?(?=·)|\d+(?!·10)))·")
_POWER_ALONE = re.compile(r"^(?=10[\^⁻⁰¹²³⁴-⁹])")
# A raised exponent comes down to the line when it is copied.
_LOWERED_EXPONENT = re.compile(r"([x×]10|[.,]\d+·10|·10(?=-))(?=-?[0-9])")
_BRACKETED_EXPONENT = re.compile(r"\^[({]([-+]?\d+)[)}]")
# A space that does not part groups of three, as in the mixed number 1 1/2.
_TWO_NUMBERS = re.compile(r"^[-+]?[\d ]*\d \d{1,2}(?!\d)")


@dataclass(frozen=True)
class Figure:
    """A printed number. Of "1 in 694.17", ``digits`` is 694.17 and ``value`` is the chance."""

    digits: Numeral
    scale: Scale
    bound: str = ""
    margin: Numeral | None = None
    margin_kind: str = ""
    """SE for a standard error, CI for half of an interval, or nothing if it is not said."""
    level: Decimal = USUAL_LEVEL
    """Of that interval, in per cent."""
    coarsest: Fraction = Fraction(0)
    """The place to which it may have been rounded, if its last zeros only fill places."""

    @property
    def text(self) -> str:
        """With a decimal point, and no groups."""
        digits = f"{self.digits} ± {self.margin}" if self.margin else self.digits
        kind = self.margin_kind if self.level == USUAL_LEVEL else f"{self.level}% CI"
        return f"{self.bound}{self.scale.template.format(digits)} {kind}".rstrip()

    @property
    def value(self) -> Fraction:
        return self.scale.meant(self.digits.value)

    @property
    def unit(self) -> Fraction:
        """What the last of ``digits`` is worth, and 0 for a common fraction."""
        return self.digits.unit

    @property
    def percent(self) -> bool:
        return self.digits.percent

    def is_rounding_of(self, exact: Fraction) -> bool:
        """A tie may go either way. A bound, as <0.001, stands for every value that meets it."""
        if self.bound:
            return bool(_BOUNDS[self.bound](exact, self.value))
        return self._error(exact) <= self.unit / 2

    def is_round_number_for(self, exact: Fraction) -> bool:
        """As 2,600,000 is for 2,598,960."""
        # To one figure 600 is 600, and never 1,000.
        finer = abs(self.scale.shown(exact)) < self.coarsest
        return self._error(exact) <= self.coarsest / (20 if finer else 2)

    def is_cut_from(self, exact: Fraction) -> bool:
        true, shown = self.scale.shown(exact), self.digits.value
        return true * shown >= 0 and 0 <= abs(true) - abs(shown) < self.unit

    def beyond_last_digit(self, exact: Fraction) -> Fraction:
        """How far the exact value is from the nearest that is within a unit of the last digit."""
        true, shown = self.scale.shown(exact), self.digits.value
        return abs(self.scale.meant(min(max(true, shown - self.unit), shown + self.unit)) - exact)

    def distance(self, exact: Fraction) -> Fraction | None:
        """The error in units of the last digit that counts. A fraction or a bound has none."""
        if self.bound or not self.unit:
            return Fraction(0) if self.is_rounding_of(exact) else None
        return self._error(exact) / (
            self.coarsest if self.coarsest and self.is_round_number_for(exact) else self.unit
        )

    def round_alike(self, value: Fraction) -> Fraction:
        """Round ``value`` to this figure's digits, with ties going up as they do by hand."""
        if not self.unit or self.scale.form is not Form.PLAIN:
            return value
        unit = self.scale.meant(self.unit)
        size = floor(abs(value) / unit + Fraction(1, 2)) * unit
        return size if value >= 0 else -size

    def write_alike(self, value: Fraction) -> str:
        """Write ``value`` in this figure's notation, with up to two more digits.

        >>> read_figure("47%").write_alike(Fraction(466629, 10**6))
        '46.66%'
        >>> read_figure("1 in 694").write_alike(Fraction(6, 4165))
        '1 in 694.17'
        """
        true = self.scale.shown(value)
        if not self.unit:
            written = str(true) if true.denominator < 10**40 else decimal(true, 12)
        else:
            true *= 100 if self.percent else 1
            far = self.bound or abs(true) > self.unit * 10 ** (2 * MAX_LENGTH)
            far = far or 0 < abs(true) < self.unit * (100 if self.percent else 1) / 200
            written = (decimal(true) if far else self._to_places(true)) + "%" * self.percent
        return self.scale.template.format(written)

    def _to_places(self, true: Fraction) -> str:
        with localcontext(prec=4 * MAX_LENGTH):
            exact = Decimal(true.numerator) / true.denominator
            last = int(Decimal(self.digits.above).as_tuple().exponent)
            for place in range(last, last - 3, -1):
                shown = exact.quantize(Decimal(1).scaleb(place), rounding="ROUND_HALF_UP")
                if shown == exact:
                    break
        return f"{shown:e}".replace("e+", "e") if "e" in self.digits.above else f"{shown:f}"

    def _error(self, exact: Fraction) -> Fraction:
        return abs(self.scale.shown(exact) - self.digits.value)


def read_figure(printed: str, *, thousands_comma: bool = False) -> Figure:
    """Read a printed number. A comma is a decimal sign unless the source groups digits with it.

    >>> read_figure("1,58").value, read_figure("5,36 x 10²⁸").text
    (Fraction(79, 50), '5.36e28')
    >>> read_figure("649,739 : 1", thousands_comma=True).value
    Fraction(1, 649740)
    """
    for mark in (POINT, COMMA) if thousands_comma or "/" in printed else (COMMA,):
        if found := readings(printed, mark):
            return found[0]
    raise unreadable(printed)


def possible_figures(text: str) -> list[Figure]:
    """What a number may mean when nobody says what its commas are for; nothing if it is none.

    >>> [each.text for each in possible_figures("1,500")], possible_figures("iz")
    (['1.500', '1500'], [])
    """
    marks = (COMMA, POINT) if COMMA in text else (POINT,)
    return [figure for mark in marks for figure in readings(text, mark)]


def unreadable(printed: str) -> InputError:
    shown = printed[:MAX_LENGTH] + ("..." if len(printed) > MAX_LENGTH else "")
    return InputError(f"{shown!r} is not a number")


def readings(printed: str, mark: str) -> list[Figure]:
    """What a figure may mean if ``mark`` is its decimal mark. Only odds of 1 : N have two."""
    if len(printed) > MAX_LENGTH:
        return []
    text = plain_text(printed).lower()
    for spelling, sign in _SPELLINGS.items():
        text = text.replace(spelling, sign)
    text, rough = _ROUGHLY.subn("", text)
    bound = text[:1] if text[:1] in _BOUNDS else ""
    with suppress(InputError, ZeroDivisionError):
        found = _Reader(mark, bool(rough)).figures(text.removeprefix(bound).strip())
        if not bound:
            return found
        # It is not plain which way "under 5 to 1" points.
        if found[0].scale.form not in (Form.AGAINST, Form.IN_FAVOUR) and not found[0].margin:
            return [replace(found[0], bound=bound)]
    return []


@dataclass(frozen=True)
class _Reader:
    mark: str
    rough: bool
    """Whether the figure is marked as approximate."""

    def figures(self, text: str) -> list[Figure]:
        labelled = _KIND_OF_MARGIN.fullmatch(text)
        if labelled and (parts := _WITH_MARGIN.fullmatch(labelled["estimate"])):
            middle, margin, shared = (part for part in parts.groups() if part is not None)
            figure = self.amount(middle if middle.strip().endswith("%") else middle + shared)
            spread = self.amount(margin + (shared or "%" * figure.percent))
            # In 0.5 ± 0.01 95%, the level is no part of the margin.
            apart = re.search(r"\d \d\d?(?!\d)", margin) and shared == "%"
            if spread.scale != figure.scale or spread.value < 0 or apart:
                raise unreadable(text)
            kind = "SE" if labelled["error"] else "CI" if labelled["interval"] else ""
            figure = replace(figure, margin=spread.digits, coarsest=Fraction(0))
            level = Decimal(labelled["level"] or USUAL_LEVEL)
            return [replace(figure, margin_kind=kind, level=level)]
        if parts := _ODDS.fullmatch(text):
            return self.odds(self.term(parts[1]), self.term(parts[2]), parts[3] or "")
        first, word, second = text.partition(" in ")
        if word:
            return [self.share(self.term(first), self.term(second), "{} in {}")]
        figure = self.amount(text)
        # 1/694 is a way to write 1 in 694, but 1/3 does not stand for 0.3.
        if figure.digits.above == "1" and figure.digits.below and not figure.percent:
            below = self.term(text.partition("/")[2])
            if self.rough or below.value >= 100 or below.unit < 1:
                return [self.share(self.term("1"), below, "{}/{}")]
        return [figure]

    def share(self, some: Figure, of: Figure, pattern: str) -> Figure:
        if not of.value:
            raise unreadable(of.text)
        if some.text == "1":
            return _rescaled(of, Form.ONE_IN, some, pattern.format(some.text, "{}"))
        return _rescaled(some, Form.SHARE, of, pattern.format("{}", of.text))

    def odds(self, first: Figure, second: Figure, side: str) -> list[Figure]:
        """Odds are against unless they say otherwise, but 1 : 4164 is in use for both."""
        # Two decimals are a range, as in 0.2 to 0.3.
        if not second.value or (first.value.denominator > 1 and second.value.denominator > 1):
            raise unreadable(second.text)
        sides = {"against": Form.AGAINST, "in favour": Form.IN_FAVOUR}
        named = "in favour" if side == "on" else side
        if first.text != "1" or second.text == "1":
            template = f"{{}} : {second.text} {named or 'against'}"
            return [_rescaled(first, sides[named or "against"], second, template)]
        # The second term is the rounded one, and it counts for the other side.
        turned = {"in favour": Form.AGAINST, "against": Form.IN_FAVOUR}
        chosen = [named] if named else list(turned)
        return [_rescaled(second, turned[each], first, f"1 : {{}} {each}") for each in chosen]

    def term(self, text: str) -> Figure:
        figure = self.amount(text)
        if figure.value < 0 or figure.percent:
            raise unreadable(text)
        return figure

    def amount(self, text: str) -> Figure:
        text = text.strip()
        word = next(filter(text.endswith, _WORDS), "")
        scale = Scale(Form.PLAIN, Fraction(1, _WORDS[word]), f"{{}} {word}") if word else Scale()
        # In print, any other space within a figure is only typography.
        bare = _RAISED_POINT.sub(r"\1.", text.removesuffix(word).replace(" ", ""))
        bare = _POWER_ALONE.sub("1×", _BRACKETED_EXPONENT.sub(r"^\1", bare))
        bare = _LOWERED_EXPONENT.sub(r"\1^", bare)
        digits = numerals(bare).get(self.mark if COMMA in bare else POINT)
        if digits is None or _TWO_NUMBERS.match(text):
            raise unreadable(text)
        place = 0 if bare.endswith(POINT) else self.place(digits)
        return Figure(digits, scale, coarsest=place * digits.unit)

    def place(self, digits: Numeral) -> int:
        """Last zeros only fill places in a rough number, or if three or more follow two figures."""
        whole = digits.above.lstrip("-0")
        if digits.below or not whole.isdecimal():
            return 0
        zeros = len(whole) - max(len(whole.rstrip("0")), 1 if self.rough else 2)
        least = 10 if self.rough else _LEAST_PLAIN_ROUNDING
        return int(10**zeros) if 10**zeros >= least else 0


def _rescaled(rounded: Figure, form: Form, fixed: Figure, template: str) -> Figure:
    words = rounded.scale
    scale = Scale(form, fixed.value * words.fixed, template.format(words.template))
    return replace(rounded, scale=scale)

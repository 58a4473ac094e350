"""Numbers as the sources print them: their value, and the size of their last digit."""

import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from math import floor

from cardodds.errors import InputError

_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−–", "0123456789---", "~≈$+ \t\n\u00a0\u2009\u202f")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_POWER_OF_TEN = re.compile(r"[x×·]10\^?(?=-?\d)|E")
_NUMBER = re.compile(r"-?(\d+|\d*\.\d+)(e-?\d{1,2})?%?|-?\d+/[1-9]\d*", re.ASCII)
MAX_LENGTH = 90


@dataclass(frozen=True)
class Figure:
    """A printed number. ``unit`` is its last digit's worth, and 0 for a common fraction."""

    text: str
    value: Fraction
    unit: Fraction

    @property
    def percent(self) -> bool:
        return self.text.endswith("%")

    def is_rounding_of(self, exact: Fraction) -> bool:
        """A tie may go either way."""
        return abs(exact - self.value) <= self.unit / 2

    def is_cut_from(self, exact: Fraction) -> bool:
        return exact * self.value >= 0 and 0 <= abs(exact) - abs(self.value) < self.unit

    def round_alike(self, value: Fraction) -> Fraction:
        """Round ``value`` to this figure's digits, with ties going up as they do by hand."""
        if not self.unit:
            return value
        size = floor(abs(value) / self.unit + Fraction(1, 2)) * self.unit
        return size if value >= 0 else -size

    def write_alike(self, value: Fraction) -> str:
        """Write ``value`` in this figure's notation, with up to two more digits.

        >>> read_figure("47%").write_alike(Fraction(466629, 10**6))
        '46.66%'
        """
        if not self.unit:
            return str(value)
        scale = 100 if self.percent else 1
        with localcontext(prec=4 * MAX_LENGTH):
            written = Decimal(self.text.rstrip("%"))
            exact = Decimal(value.numerator * scale) / value.denominator
            last = int(written.as_tuple().exponent)
            for place in range(last, last - 3, -1):
                shown = exact.quantize(Decimal(1).scaleb(place), rounding="ROUND_HALF_UP")
                if shown == exact:
                    break
        digits = f"{shown:e}".replace("e+", "e") if "e" in self.text else f"{shown:f}"
        return digits + "%" * self.percent


def read_figure(printed: str, *, thousands_comma: bool = False) -> Figure:
    """Read a printed number. A comma is a decimal sign unless the source groups digits with it.

    >>> read_figure("1,58").value, read_figure("5,36 x 10²⁸").text
    (Fraction(79, 50), '5.36e28')
    >>> read_figure("4,245,032", thousands_comma=True).text
    '4245032'
    """
    text = _POWER_OF_TEN.sub("e", printed.translate(_PLAIN))
    grouped = thousands_comma and _THOUSANDS.fullmatch(text)
    text = text.replace(",", "" if grouped else ".")
    if len(text) > MAX_LENGTH or not _NUMBER.fullmatch(text):
        shown = printed[:MAX_LENGTH] + "..." * (len(printed) > MAX_LENGTH)
        raise InputError(f"{shown!r} is not a number")
    if "/" in text:
        return Figure(text, Fraction(text), Fraction(0))
    number = Decimal(text.rstrip("%"))
    scale = 100 if text.endswith("%") else 1
    unit = Fraction(10) ** int(number.as_tuple().exponent)
    return Figure(text, Fraction(number) / scale, unit / scale)


def possible_figures(text: str) -> list[Figure]:
    """What a number may mean when nobody says what its commas are for; nothing if it is none.

    >>> [each.text for each in possible_figures("1,500")], possible_figures("iz")
    (['1.500', '1500'], [])
    """
    found = []
    for thousands_comma in (False, True):
        with suppress(InputError):
            found.append(read_figure(text, thousands_comma=thousands_comma))
    return list(dict.fromkeys(found))

"""The rules that give a number its verdict. The first that fits decides."""

from dataclasses import replace
from fractions import Fraction
from statistics import NormalDist

from cardodds.errors import InputError
from cardodds.ledger.checks import Number, Printed
from cardodds.ledger.figures import Figure
from cardodds.ledger.model import Verdict

STANDARD_ERRORS = 3


def judge(figure: Figure, number: Number, printed: Printed) -> Verdict:
    """Compare a printed figure with the exact number. Errata are matched afterwards."""
    if figure.bound:
        return Verdict.ROUNDED if figure.is_rounding_of(number.exact) else Verdict.MISMATCH
    if figure.value == number.exact:
        return Verdict.EXACT
    if figure.is_rounding_of(number.exact) or figure.is_round_number_for(number.exact):
        return Verdict.ROUNDED
    if _is_carried(figure, number, printed):
        return Verdict.CARRIED
    if figure.is_cut_from(number.exact):
        return Verdict.TRUNCATED
    if _is_sampled(figure, number):
        return Verdict.SAMPLED
    return Verdict.MISMATCH


def _is_carried(figure: Figure, number: Number, printed: Printed) -> bool:
    if number.carry is None:
        return False
    as_they_stand = number.carry(printed)
    changes = []

    def rounded(id: str) -> Fraction:
        value = figure.round_alike(printed(id))
        changes.append(abs(value - printed(id)))
        return value

    rounded_first = number.carry(replace(printed, number=rounded))
    # A source may round terms before it adds them. Nobody rounds 0.42 to 0 and then multiplies.
    as_in_a_sum = abs(rounded_first - as_they_stand) <= sum(changes)
    return figure.is_rounding_of(as_they_stand) or (
        as_in_a_sum and figure.is_rounding_of(rounded_first)
    )


def _is_sampled(figure: Figure, number: Number) -> bool:
    """A printed margin gives the standard error, where nothing else does."""
    if number.kind == "simulated" or number.variance:
        return figure.beyond_last_digit(number.exact) ** 2 <= STANDARD_ERRORS**2 * number.variance
    if figure.margin is None:
        return False
    allowed = STANDARD_ERRORS * figure.scale.meant(figure.margin.value)
    quantile = NormalDist().inv_cdf(0.5 + float(figure.level) / 200)
    errors_in_a_margin = {"SE": Fraction(1), "CI": Fraction(f"{quantile:.3f}")}
    fits = {
        figure.beyond_last_digit(number.exact) <= allowed / errors
        for kind, errors in errors_in_a_margin.items()
        if figure.margin_kind in ("", kind)
    }
    if len(fits) > 1:
        raise InputError(
            f"the verdict on {figure.text!r} turns on what its margin is: add SE for a standard "
            "error, or CI for a 95% interval"
        )
    return fits.pop()

"""The paper's closing claims about dominoes, judged by the stored matches.

Its attacker presses one and the same suit, which is ``attack-fixed``. It names no variant and says
nothing of doubles, so each claim is judged in both variants, with and without controls.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from pathlib import Path

from cardodds.dominoes import control_study, theorem_study
from cardodds.dominoes.control_study import BLEND, HEADLINE, MAIN_CONTROLS, RIVALS
from cardodds.dominoes.game import VARIANTS
from cardodds.dominoes.strategies import ATTACKS, DEFENCES
from cardodds.interval import Interval
from cardodds.ledger.checks import Checks, Finding, Printed, above, claim, readings
from cardodds.simulation.results import stored_path

_HALF = 1 / 2
_HELD_EQUAL = {
    "none": "as described",
    "doubles-first": "doubles first on both sides",
    "doubles-last": "doubles last on both sides",
    "doubles-then-heavy": "doubles and then heavy tiles first on both sides",
}
# The paper says outright that the player has pressed his one suit and is forced to play its last
# tile. It leaves open whether he kept the tile through a turn, and whether hopeless cases count.
_STATED = "longest", "pressed", "forced"
# Each reading has its words, its further conditions and its control.
_OPEN = {
    "stated": ("every case", (), "none"),
    "waited": ("tile kept through a turn", ("waited",), "none"),
    "possible": ("hopeless cases left out", ("possible",), "none"),
    "both": ("tile kept through a turn, hopeless cases left out", ("waited", "possible"), "none"),
    "doubles-first": ("every case, doubles first on both sides", (), "doubles-first"),
}


def checks() -> Checks:
    yield "iz.dominoes.attack", claim(_attack, runs=[control_study.NAME])
    yield "iz.dominoes.blend", claim(_blend, runs=[control_study.NAME])
    yield "iz.dominoes.main-theorem", claim(_main_theorem, runs=[theorem_study.NAME])


def _attack(printed: Printed) -> Finding:
    shares = _shares(printed)
    outcomes, values = {}, {}
    for variant, control in product(VARIANTS, MAIN_CONTROLS):
        share = values[_name(variant, control)] = shares[variant, *HEADLINE, control]
        outcomes[f"{variant}, {_HELD_EQUAL[control]}"] = above(share, _HALF)
    others = [pair for pair in product(ATTACKS, DEFENCES) if pair != HEADLINE]
    for variant in VARIANTS:
        for name, controls in (("as described", ["none"]), ("with controls", MAIN_CONTROLS[1:])):
            found = (shares[variant, *pair, each] for pair in others for each in controls)
            outcomes[f"{variant}, other readings of the strategies, {name}"] = _all_ahead(found)
    return readings(
        outcomes,
        "Attack does better in the game for two than in a partnership, where it matters when "
        f"the doubles are played. Against defence it wins {_both(values, 'none')}. If both "
        f"sides play doubles first, it wins {_both(values, 'doubles-first')}.",
        values=values,
    )


def _blend(printed: Printed) -> Finding:
    shares = _shares(printed)
    outcomes = {}
    values: dict[str, Interval] = {}
    for variant, control in product(VARIANTS, MAIN_CONTROLS):
        found = {rival: shares[variant, BLEND, rival, control] for rival in RIVALS}
        outcomes[f"{variant}, {_HELD_EQUAL[control]}"] = _all_ahead(found.values())
        values |= {_name(variant, control, rival): share for rival, share in found.items()}
    return readings(
        outcomes,
        "A blend does better than either pure strategy, but it is less sure that attack should "
        "lead. Against a blend led by defence, one led by attack wins "
        f"{_both(values, 'none', 'blend-defensive')}.",
        values=values,
    )


def _main_theorem(printed: Printed) -> Finding:
    said = printed("iz.dominoes.main-theorem")
    settings = theorem_study.stored(printed.data)
    outcomes, held, counted = {}, {}, {}
    for variant, (name, (words, extra, control)) in product(VARIANTS, _OPEN.items()):
        rate = theorem_study.frequency_where(settings[variant, *HEADLINE, control], _STATED + extra)
        found = held[_name(variant, name)] = Interval(rate.held.value, *rate.held.interval())
        counted[_name(variant, name, "counted")] = rate.informed_rate
        outcomes[f"{variant}, {words}"] = above(found, said)
    return readings(
        outcomes,
        "How often it is true depends on the game, and on which cases are counted. It is true in "
        f"{_both(held, 'stated', of='cases', form='.0%')}. If he kept the tile through a turn, "
        "and we leave out the cases that counting rules out, it is true in "
        f"{_both(held, 'both', of='cases', form='.0%')}.",
        values={**held, **counted},
    )


def _shares(printed: Printed) -> Mapping[tuple[str, ...], Interval]:
    path = stored_path(control_study.NAME, printed.data)
    return _read_shares(printed.data, path.read_bytes() if path.is_file() else b"")


@lru_cache(maxsize=1)
def _read_shares(data: Path | None, _content: bytes) -> Mapping[tuple[str, ...], Interval]:
    """Two claims share one reading of the run, which lasts only while its file is unchanged."""
    return {key: trial.match.interval for key, trial in control_study.stored(data).items()}


def _all_ahead(shares: Iterable[Interval]) -> bool | None:
    """True if every share is clearly over a half, and False if any is clearly under."""
    found = {above(share, _HALF) for share in shares}
    return False if False in found else None if None in found else True


def _name(*words: str) -> str:
    return "_".join(word for word in words if word != "none").replace("-", "_")


def _both(values: Mapping[str, Interval], *key: str, of: str = "rounds", form: str = ".1%") -> str:
    four, two = (values[_name(variant, *key)].value for variant in VARIANTS)
    return f"{two:{form}} of {of} with two players and {four:{form}} with four"

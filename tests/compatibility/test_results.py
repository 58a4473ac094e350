"""Results are still built, compared and unpickled as a program written for a release would.

Release cc6707d wrote ``stored/results.pickle``: the values of ``CALLS``, by name.
"""

import pickle
from dataclasses import fields, replace
from pathlib import Path

import pytest

from cardodds import dominoes, ledger, poker, preferans

HAND = "A987.AJ7.KQ.K"
CALLS = {
    "advice": lambda: preferans.advise(HAND),
    "prospects": lambda: preferans.prospects(HAND),
    "all-in": lambda: poker.all_in([3000, 3000, 1500], [250, 150, 100], shover=0, caller=1),
    "game": lambda: dominoes.play(["attack", "defence"], variant="draw", seed=1),
    "match": lambda: dominoes.match("attack", "defence", deals=10),
    "entry": lambda: ledger.entry("iz.table7.kj7.z1"),
}


@pytest.fixture(scope="module")
def stored():
    return pickle.loads((Path(__file__).parent / "stored" / "results.pickle").read_bytes())


@pytest.mark.parametrize("name", CALLS)
def test_a_pickled_result_equals_todays(name, stored):
    then, now = stored[name], CALLS[name]()
    if name == "entry":
        now = replace(now, figure="", code="", python="")
    assert then == now == pickle.loads(pickle.dumps(now))
    assert hash(then) == hash(now)
    assert then._repr_html_()


@pytest.mark.parametrize(("name", "count"), [("advice", 6), ("match", 7)])
def test_a_result_built_from_the_released_fields_is_equal(name, count):
    result = CALLS[name]()
    assert type(result)(*(getattr(result, f.name) for f in fields(result)[:count])) == result

"""The errata as pages show them: a table of all, and a card for each."""

import re
import tomllib
from functools import cache

from cardodds.display.cells import Cell
from cardodds.display.prose import Passage, in_russian
from cardodds.display.tables import Table, table
from cardodds.errors import one_of
from cardodds.ledger import Entry, Verdict
from cardodds.ledger.audit import shipped
from cardodds.ledger.sources import SOURCES
from cardodds.resources import data_directory

_OUTCOMES = {True: "true", False: "false", None: "undecided"}
_HEADINGS = {"en": ("What is wrong, and where", "How wrong"), "ru": ("Что не так и где", "Вердикт")}
_OUTRIGHT = {"en": "Outright", "ru": "Ошибка"}
_QUALIFIED = {"en": "On some readings", "ru": "Верно не всегда"}
_RUSSIAN_SOURCES = {
    "wikipedia-bridge": "Википедия о бридже",
    "lesnoy": "Лесной",
    "ilyichev-zelenin": "Ильичёв и Зеленин",
    "icm-faq": "FAQ об ICM",
}


def errata_table(*, language: str = "en") -> Table:
    """Every disagreement in a line, the outright errors first, in ``"en"`` or ``"ru"``."""
    language = one_of("language", language, _HEADINGS)
    wrong = _in_order([item for source in SOURCES for item in shipped(source.id)])
    names = _RUSSIAN_SOURCES if language == "ru" else {each.id: each.title for each in SOURCES}
    rows = [
        [
            Cell(title(item, language), names[item.source], link=f"errata.html#{_anchor(item)}"),
            Cell(_OUTRIGHT[language], style="wrong") if item.outright else _QUALIFIED[language],
        ]
        for item in wrong
    ]
    return table(_HEADINGS[language], rows)


def errata(source: str) -> Passage:
    """Each disagreement with a source: outright errors first, then the qualified ones."""
    cards = map(_card, _in_order(list(shipped(source))))
    return Passage("\n\n".join(cards) or "We found nothing wrong.")


def title(item: Entry, language: str = "en") -> str:
    """What is wrong, in a line. An entry that has no title yet goes by what it says."""
    if item.id not in _titles():
        return item.about or item.place
    figures = {"printed": item.figure, "computed": item.computed}
    if language == "ru":
        figures = {name: in_russian(figure) for name, figure in figures.items()}
    return _titles()[item.id][language].format(**figures)


@cache
def _titles() -> dict[str, dict[str, str]]:
    return tomllib.loads((data_directory() / "errata-titles.toml").read_text("utf-8"))


def _in_order(entries: list[Entry]) -> list[Entry]:
    wrong = [item for item in entries if item.verdict.disagrees]
    return sorted(wrong, key=lambda item: (not item.outright, list(Verdict).index(item.verdict)))


def _anchor(item: Entry) -> str:
    """As Sphinx makes it from a card's name."""
    return "erratum-" + item.id.replace(".", "-")


def _card(item: Entry) -> str:
    said = "The source prints" if item.exact is not None else "The source says"
    paragraphs = {
        "Where": _literal(item.place),
        "We read the source as" if item.reconstructed else said: _statement(item),
        "The author's hedge": item.hedge and f"“{_literal(item.hedge)}”",
        "We find": _literal(item.computed),
        "Readings": "".join(
            f"\n- {_literal(name)}: *{_OUTCOMES[true]}*" for name, true in item.readings.items()
        ),
        "Why": _literal(item.reason),
        "Effect on the conclusions": _literal(item.consequence),
    }
    return "\n\n".join(
        [
            f":::{{admonition}} {_literal(title(item))}\n"
            f":class: {'error' if item.outright else 'warning'}\n:name: erratum-{item.id}",
            *(f"**{label}:** {text}" for label, text in paragraphs.items() if text),
            f"**Verdict:** {item.verdict}. See {{entry}}`the evidence <{item.id}>` and "
            f"{{entry-code}}`the code <{item.id}>`, or run `cardodds explain {item.id}`.\n:::",
        ]
    )


def _statement(item: Entry) -> str:
    if item.latex:
        return f"{_literal(item.about)}\n\n$$\n{item.latex}\n$$"
    return _literal(item.printed)


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_$<>\[\]{}]", r"\\\g<0>", text)

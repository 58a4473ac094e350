"""The templates that come with the book, and choosing among them.

A seed names the sheets that version 0.2.0 made with it. So the ``FIRST`` templates keep their ids,
topics, choices, answers and places, though not their words, and a new one goes under a new topic.
"""

from collections.abc import Sequence
from dataclasses import replace
from types import ModuleType

from cardodds.errors import InputError
from cardodds.teaching.sheets.bank import (
    cards,
    chances,
    continuous,
    inference,
    laws,
    moments,
    processes,
    standard,
)
from cardodds.teaching.sheets.problems import Question, questions_in

# In the order of a course, which is the order of a sheet.
TOPICS = (
    *("events", "axioms", "counting", "draws", "hands", "conditioning", "bayes", "independence"),
    *("expectation", "indicators", "variance", "sums", "limits", "waiting", "collecting", "bridge"),
    *("conditional-expectation", "joint-laws", "continuous", "densities", "simulation"),
    *("intervals", "precision", "markov", "first-step", "poker", "tournaments", "chips"),
    *("evidence", "fitting"),
)


def _in_order(*modules: ModuleType) -> list[Question]:
    found = (question for module in modules for question in questions_in(vars(module)))
    return sorted(found, key=lambda question: TOPICS.index(question.topic))


STANDARD = questions_in(vars(standard))
_FIRST_MODULES = (standard, cards, moments, processes, continuous)
FIRST = _in_order(*_FIRST_MODULES)
QUESTIONS = _in_order(*_FIRST_MODULES, chances, laws, inference)
_REVISED = {standard.simulation: replace(standard.simulation, deal=standard.telling_simulation)}


def with_own(own: Sequence[Question]) -> list[Question]:
    """Every template. A teacher's ``own`` may be older than one of ours, which then gives way."""
    ids, topics = {q.id for q in own}, {q.topic for q in own}
    titles = {q.title.casefold() for q in own}

    def gives_way(ours: Question) -> bool:
        return ours.id in ids or ours.topic in topics or ours.title.casefold() in titles

    return [*(q for q in QUESTIONS if q in FIRST or not gives_way(q)), *own]


def select(
    *,
    topics: Sequence[str] | None = None,
    ids: Sequence[str] | None = None,
    own: Sequence[Question] = (),
    latest: bool = False,
) -> list[Question]:
    """The questions on these topics and with these ids, or else the standard ten and ``own``.

    For sheets with a seed, "all" is the ``FIRST`` and ``own``. With ``latest`` it is every one,
    and a template that has been revised comes in its new form.

    >>> [question.id for question in select(topics=["Poker", "variance"], ids=["bluff"])]
    ['bluff', 'long-run', 'equity', 'call']
    """
    if topics is None and ids is None:
        found = [*STANDARD, *own]
    else:
        known = with_own(own)
        on_topics = chosen_words("topic", topics, [question.topic for question in known])
        with_ids = chosen_words("question", ids, [*(question.id for question in known), "standard"])
        if "standard" in with_ids:
            with_ids |= {question.id for question in STANDARD}
        if "all" in on_topics | with_ids:
            with_ids |= {question.id for question in (known if latest else [*FIRST, *own])}
        found = [q for q in known if q.topic in on_topics or q.id in with_ids]
    return [_REVISED.get(question, question) for question in found] if latest else found


def chosen_words(kind: str, words: Sequence[str] | None, known: Sequence[str]) -> set[str]:
    """The words as they are spelt in ``known``. Any other but "all" is refused."""
    if words is None:
        return set()
    wanted = [word.casefold().replace("_", "-") for word in words]
    choices = f"choose from {', '.join(dict.fromkeys(known))}, or all"
    if not wanted:
        raise InputError(f"no {kind} is given: {choices}")
    for word in wanted:
        if word not in (*known, "all"):
            raise InputError(f"no {kind} is called {word!r}: {choices}")
    return set(wanted)

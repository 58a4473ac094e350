"""A player who has only the words of a line and its conventions, and takes them literally."""

import re
from functools import cache
from typing import NamedTuple

from tests.bridge.one_suit import NONE, against_best_defence, seats, top

SPOKEN = ". . two three four five six seven eight nine ten jack queen king ace"
NAMES = SPOKEN.split()


class Row(NamedTuple):
    condition: str
    steps: tuple[str, ...]
    under: tuple["Row", ...]


def read(text):
    """The rows at the margin, each with those that are indented under it."""
    rows = []
    for block in re.split(r"\n(?! )", text):
        sentence, _, under = block.partition("\n")
        pattern = r"(?:If (.*?), (?=lead|cash|run|play)|Otherwise )?(.*)\."
        condition, said = re.fullmatch(pattern, sentence).groups("")
        steps = []
        for step in (said[0].lower() + said[1:]).split(", then "):
            step = step.removesuffix(" next")
            if step.startswith("cash") and "(" not in step:
                steps += [f"cash the {NAMES[card]}" for card in named(step)]
            else:
                steps.append(steps[-1] if step == "do so again" else step)
        inner = read(re.sub(r"(?m)^  ", "", under)) if under else ()
        rows.append(Row(condition, tuple(steps), inner))
    return tuple(rows)


def named(words):
    if words in ("low", "an honour"):
        return range(2, 10) if words == "low" else range(10, 15)
    return [NAMES.index(word) for word in re.findall("[a-z]+", words) if word in NAMES]


def is_so(clause, played):
    """``played`` has each seat's card, from the lead on."""
    lead, second, *_ = cards = list(played.values())
    won = max(played, key=played.get) in ("North", "South")
    plain = {"": True, "you win the trick": won, "you lose the trick": not won}
    plain["it is covered"] = second > lead
    if clause in plain:
        return plain[clause]
    if clause.startswith("you lose the trick to "):
        return not won and max(cards) in named(clause.removeprefix("you lose the trick to "))
    if clause.endswith(" appears"):
        return any(card in named(clause.removesuffix(" appears")) for card in cards[1::2])
    seat, card = re.fullmatch("(West|East) (?:plays (.*)|shows out)", clause).groups()
    return played[seat] in (named(card) if card else [NONE])


def opening(step, hands):
    """The leader and his card, or None if the step cannot be followed."""
    holder = {card: seat for seat in ("North", "South") for card in hands[seat]}
    cards = named(step)
    if step == "play from the top" or any(card not in holder for card in cards):
        return None
    if not step.startswith("lead low"):
        return holder[cards[0]], cards[0]
    leader = seats(holder[cards[0]])[2] if cards else step.split()[3]
    return (leader, min(hands[leader])) if hands[leader] else None


def third_card(step, exceptions, facing, lead, seat, second):
    low = min(facing, default=NONE)
    for condition, card in re.findall(r"if (.*?), play (low|the \w+)", exceptions):
        if is_so(condition, {"North": lead, seat: second}):
            return low if card == "low" else named(card)[0]
    cover = min((card for card in facing if card > second), default=low)
    if "duck" in step or "just cover" in step:
        return low if "duck" in step else cover
    meant = named(step)[-1] if " to " in step else low
    return cover if second > max(lead, meant) else meant


@cache
def obey(row, deal, need):
    """The tricks that the words take against the best defence."""

    def first_trick(hands):
        nonlocal row
        step, _, exceptions = (row.steps[0] if row else "play from the top").partition(" (")
        if (start := opening(step, hands)) is None:
            row, step, exceptions, start = None, "", "", top(hands)
        leader, lead = start
        _, seat, partner, _ = seats(leader)
        facing = hands[partner]

        def answer(second):
            third = third_card(step, exceptions, facing, lead, seat, second)
            held = third in (facing or [NONE])
            return third if held else third_card(step, "", facing, lead, seat, second)

        return leader, lead, answer

    def go_on(played, rest, need):
        return obey(next_row(row, played), rest, need)

    return against_best_defence(deal, need, first_trick, go_on)


def next_row(row, played):
    if row and row.steps[1:]:
        return row._replace(steps=row.steps[1:])
    for each in row.under if row else ():
        if all(is_so(clause, played) for clause in each.condition.split(" and ")):
            return each
    return None

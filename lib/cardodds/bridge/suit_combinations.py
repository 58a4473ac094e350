"""The best way to play one suit: the chance of each number of tricks, and the best average.

Declarer leads from either hand as often as he likes, sees only the cards played, and follows one
fixed line. The defenders never lead the suit. They see all the cards, know the line and the aim,
and false-card as suits them. With w and e vacant places, one placing of m missing cards that gives
West k of them has the chance C(w + e - m, w - k) / C(w + e, w).
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from math import comb

from cardodds.bridge.combinations.choosing import best_results
from cardodds.bridge.combinations.explaining import explain
from cardodds.bridge.combinations.lines import CONVENTIONS, Line
from cardodds.bridge.combinations.positions import TEN, Combination, members
from cardodds.bridge.combinations.search import Need, Search
from cardodds.bridge.combinations.shortening import shorten
from cardodds.bridge.combinations.words import card_number, in_words, written
from cardodds.bridge.splits import vacant_places
from cardodds.cards import BRIDGE
from cardodds.cards.parsing import parse_holdings
from cardodds.errors import InputError, whole_number
from cardodds.notation import Displayed, Panel, percent

_VOID = "-"
_ROWS_TO_REMEMBER = 5


@dataclass(frozen=True)
class SuitLayout:
    """One way for the missing cards to lie, and all that differ from it only by equal cards."""

    west: str
    east: str
    ways: int
    probability: Fraction
    """Of all those ways together."""


@dataclass(frozen=True)
class SimplerLine:
    """A line of three rows at most, for use where the best is too long to remember."""

    value: Fraction
    """The chance of the target, or the average, that it makes sure of."""
    line: str


@dataclass(frozen=True, repr=False)
class _BestLine(Displayed):
    """The best ``line`` for some aim."""

    line: str
    open_cards: Fraction
    """The chance, or the average, for a declarer who could see the defenders' cards."""
    tree: Line | None = field(compare=False)
    _simplify: Callable[[], SimplerLine | None] = field(compare=False)

    @cached_property
    def simpler(self) -> SimplerLine | None:
        """None if the best line is short enough."""
        return self._simplify()


@dataclass(frozen=True, repr=False)
class SuitTarget(_BestLine):
    """The best chance of at least so many ``tricks``, and the ``line`` that gives it."""

    tricks: int
    probability: Fraction
    wins: tuple[SuitLayout, ...]
    loses: tuple[SuitLayout, ...]

    @property
    def outcomes(self) -> dict[SuitLayout, str]:
        """Every layout, with "wins" or "loses"."""
        return dict.fromkeys(self.wins, "wins") | dict.fromkeys(self.loses, "loses")

    def _panel(self) -> Panel:
        title = f"{counted(self.tricks)}: {percent(self.probability)}"
        return _layouts_panel(title, "The line", self.outcomes, self.line)


@dataclass(frozen=True, repr=False)
class MostTricks(_BestLine):
    """The best ``mean`` number of tricks, and the ``line`` that gives it."""

    mean: Fraction
    tricks: dict[SuitLayout, int]
    """What the line takes in each layout, against the best defence."""

    def _panel(self) -> Panel:
        outcomes = {layout: str(tricks) for layout, tricks in self.tricks.items()}
        title = f"Most tricks: {float(self.mean):.4f} on average"
        return _layouts_panel(title, "Tricks", outcomes, self.line)


def _layouts_panel(title: str, heading: str, outcomes: dict[SuitLayout, str], line: str) -> Panel:
    rows = [
        [each.west, each.east, str(each.ways), percent(each.probability), outcome]
        for each, outcome in outcomes.items()
    ]
    return Panel(title, rows, ["West", "East", "Ways", "Chance", heading], line)


class SuitPlay(Displayed):
    """How to play a suit. Each answer is worked out when it is first asked for."""

    conventions = CONVENTIONS
    """What a line leaves unsaid."""

    def __init__(self, north: str, south: str, vacant: tuple[int, int]) -> None:
        self.north, self.south = north, south
        self.missing = "".join(rank for rank in BRIDGE.ranks if rank not in north + south)
        self.vacant = vacant_places(vacant, len(self.missing))
        hands = (tuple(map(card_number, reversed(hand))) for hand in (north, south))
        combination = Combination(next(hands), next(hands), self.vacant)
        self._layouts = dict(_possible_layouts(combination, self.vacant))
        self._start = combination.start
        self._search = Search(combination)
        self._targets: dict[int, SuitTarget] = {}

    @property
    def targets(self) -> tuple[SuitTarget, ...]:
        """For one trick, two, and so on up to the length of the longer hand."""
        return tuple(self.target(tricks + 1) for tricks in range(self._start.rounds))

    def target(self, tricks: int) -> SuitTarget:
        """The best line for at least so many tricks."""
        tricks = whole_number("the tricks wanted", tricks, least=1, most=self._start.rounds)
        if tricks not in self._targets:
            tree, made, open_cards = self._best(tricks)
            wins = tuple(layout for layout in made if made[layout])
            loses = tuple(layout for layout in made if not made[layout])
            line = in_words(tree) if wins else f"No line takes {counted(tricks)}."
            simpler = partial(self._simpler, tricks, tree)
            found = SuitTarget(line, open_cards, tree, simpler, tricks, _mean(made), wins, loses)
            self._targets[tricks] = found
        return self._targets[tricks]

    @cached_property
    def most_tricks(self) -> MostTricks:
        """The line with the best average."""
        tree, made, open_cards = self._best(None)
        simpler = partial(self._simpler, None, tree)
        return MostTricks(in_words(tree), open_cards, tree, simpler, _mean(made), made)

    @property
    def worth_asking(self) -> list[SuitTarget]:
        """The targets from the highest that is possible down to the highest that is certain."""
        found = []
        for tricks in range(self._start.rounds, 0, -1):
            if (target := self.target(tricks)).probability:
                found.append(target)
            if target.probability == 1:
                break
        return found

    def _best(self, need: Need) -> tuple[Line | None, dict[SuitLayout, int], Fraction]:
        best = best_results(self._search, need)
        result, line = explain(self._search, need, best.results)
        return line, self._by_layout(result), _mean(self._by_layout(best.open_cards))

    def _simpler(self, need: Need, best: Line | None) -> SimplerLine | None:
        if best is None or len(in_words(best).splitlines()) <= _ROWS_TO_REMEMBER:
            return None
        result, line = shorten(self._search, need, best)
        return SimplerLine(_mean(self._by_layout(result)), in_words(line))

    def _by_layout(self, result: int) -> dict[SuitLayout, int]:
        return {layout: self._search.tricks(result, n) for n, layout in self._layouts.items()}

    def _panel(self) -> Panel:
        answers = [(counted(t.tricks), percent(t.probability), t.line) for t in self.worth_asking]
        answers.append(
            ("Most tricks", f"{float(self.most_tricks.mean):.4f}", self.most_tricks.line)
        )
        rows = []
        for aim, value, line in answers:
            first, *others = line.replace("  ", "· ").split("\n")
            rows += [[f"{aim}: {value}", first], *(["", row] for row in others)]
        return Panel(f"{self.north or _VOID} facing {self.south or _VOID}", rows)


def suit_play(north: str, south: str, *, vacant: tuple[int, int] = (13, 13)) -> SuitPlay:
    """The best lines for a suit, from the cards that North and South hold in it.

    Each ``x`` is the lowest card left, North's first. ``vacant`` is the number of unknown cards in
    West's hand and in East's. West plays after South.

    >>> play = suit_play("AJT", "xxx")
    >>> play.target(2).probability
    Fraction(19, 25)
    >>> print(play.target(2).line)
    Lead low to the ten, then lead low to the jack.
    """
    north, south = parse_holdings([north, south], BRIDGE)
    if not north + south:
        raise InputError("North and South have no cards in the suit, so there is nothing to play")
    return SuitPlay(north, south, vacant)


def suit_chance(north: str, south: str, tricks: int) -> Fraction:
    """Just the best chance of so many tricks, as :func:`suit_play` finds it.

    >>> suit_chance("AQ", "xx", 2)
    Fraction(1, 2)
    """
    return suit_play(north, south).target(tricks).probability


def suit_average(north: str, south: str) -> Fraction:
    """Just the best average number of tricks, as :func:`suit_play` finds it.

    >>> suit_average("AQ", "xx")
    Fraction(3, 2)
    """
    return suit_play(north, south).most_tricks.mean


def counted(tricks: int) -> str:
    return "1 trick" if tricks == 1 else f"{tricks} tricks"


def _mean(tricks: dict[SuitLayout, int]) -> Fraction:
    return sum((layout.probability * taken for layout, taken in tricks.items()), Fraction(0))


def _possible_layouts(
    combination: Combination, vacant: tuple[int, int]
) -> Iterator[tuple[int, SuitLayout]]:
    """Each with its number, from West's longest holding to his shortest."""
    start, counts = combination.start, combination.layouts
    numbers = sorted(members(start.layouts), key=lambda n: (sum(counts[n]), counts[n][::-1]))
    for number in reversed(numbers):
        chance = Fraction(combination.deals(start.left, number), comb(sum(vacant), vacant[0]))
        west, east = _holdings(combination.runs, counts[number])
        yield number, SuitLayout(west, east, combination.ways(start.left, number), chance)


def _holdings(runs: Sequence[Sequence[int]], counts: Sequence[int]) -> tuple[str, str]:
    """West's and East's. West is shown with the higher of equals, and the lowest run as x."""
    west = east = ""
    for number, (run, count) in enumerate(zip(runs, counts, strict=True)):
        cards = "x" * len(run) if number == 0 and run[-1] < TEN else written(run)
        west, east = cards[:count] + west, cards[count:] + east
    return west or _VOID, east or _VOID

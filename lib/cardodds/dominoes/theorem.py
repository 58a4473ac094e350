"""The situation of Ilyichev and Zelenin's "main theorem", and what counting predicts in it.

A player has pressed a suit until six of its tiles are down, and is forced to part with the
seventh. The theorem says that he still holds a tile of that tile's other suit.

If his h tiles were any of the u unseen, m of which show that suit, he would hold one with the
chance 1 - C(u - m, h) / C(u, h): the base rate.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from types import MappingProxyType

from cardodds.dominoes.game import Game, Turn
from cardodds.dominoes.moves import SUITS, TILES, Tile, ends_after
from cardodds.dominoes.strategies import pressed_suit

__all__ = ["CONDITIONS", "READINGS", "Case", "cases"]


@dataclass(frozen=True)
class Case:
    """A player lays the seventh tile of ``suit``, whose second number is ``other``.

    ``turn`` is its place in the game's turns, and ``far_end`` the end that did not show ``suit``.
    Afterwards he holds ``hand``, and the tiles not on the table are ``unseen``. ``presses`` counts
    his earlier moves that left ``suit`` showing, and ``longest`` says whether it was the suit to
    press in the hand dealt to him. ``waited`` says whether he has let a turn go by with the tile.
    """

    player: int
    turn: int
    suit: int
    other: int
    far_end: int
    hand: tuple[Tile, ...]
    unseen: tuple[Tile, ...]
    presses: int
    longest: bool
    waited: bool

    @property
    def forced(self) -> bool:
        """Whether no other tile of his would fit."""
        return not any(self.far_end in tile for tile in self.hand)

    @property
    def holds(self) -> bool:
        """Whether the theorem is right about him."""
        return any(self.other in tile for tile in self.hand)

    @property
    def base_rate(self) -> Fraction:
        """The chance of that if his hand were any of the unseen tiles, taken at random."""
        return 1 - Fraction(self._hands_without(self.other), self._hands_without())

    @property
    def informed_rate(self) -> Fraction:
        """The same chance among only the hands that are forced, or not forced, as his was."""
        hands = self._hands_without(self.far_end)
        misses = self._hands_without(self.far_end, self.other)
        if not self.forced:
            hands, misses = self._hands_without() - hands, self._hands_without(self.other) - misses
        return 1 - Fraction(misses, hands)

    def _hands_without(self, *suits: int) -> int:
        free = [a for a, b in self.unseen if a not in suits and b not in suits]
        return comb(len(free), len(self.hand))


CONDITIONS: Mapping[str, Callable[[Case], bool]] = MappingProxyType(
    {
        "longest": lambda case: case.longest,
        "pressed": lambda case: case.presses >= 2,
        "forced": lambda case: case.forced,
        "waited": lambda case: case.waited,
        "possible": lambda case: case.informed_rate > 0,
    }
)
"""What a reading of the paper may ask of a case: that the suit was his longest at the deal, that
he has left it showing at least twice, that no other tile of his fits, that he has kept the tile
through a turn, and that counting alone does not rule the theorem out."""


def _reading(*conditions: str) -> Callable[[Case], bool]:
    return lambda case: all(CONDITIONS[name](case) for name in conditions)


READINGS: Mapping[str, Callable[[Case], bool]] = MappingProxyType(
    {
        "primary": _reading("pressed", "forced"),
        "longest-suit": _reading("longest", "forced"),
        "any-suit": _reading("forced"),
        "forced-or-not": _reading("pressed"),
        "held-back": _reading("pressed", "forced", "waited"),
        "not-ruled-out": _reading("pressed", "forced", "possible"),
    }
)
"""Six of the combinations of conditions, by the names that they have in the league's run."""

# Stored rows hold integers, so each case's two rates are added up in millionths.
MILLION = 10**6
TALLIES = ("cases", "held", "base", "informed")


def tallies(case: Case) -> dict[str, int]:
    """What a case adds to each of ``TALLIES``."""
    rates = (round(rate * MILLION) for rate in (case.base_rate, case.informed_rate))
    return dict(zip(TALLIES, (1, int(case.holds), *rates), strict=True))


def cases(game: Game) -> list[Case]:
    """Every occasion on which a player lays the last tile of a suit, under any reading.

    Left out are a double, which has no other suit; a player's final tile, after which there is
    nothing to guess; and a tile drawn on that very turn, which he was not holding.

    >>> from cardodds.dominoes import play
    >>> found = cases(play(["attack", "defence"], seed=1))
    >>> any(case.suit in tile for case in found for tile in case.unseen)
    False
    """
    found = []
    down = [0] * len(SUITS)
    sixth = [0] * len(SUITS)
    ends: tuple[int, ...] = ()
    for number, (player, move, drawn) in enumerate(game.turns):
        if move is None:
            continue
        low, high = move.tile
        for suit in (low,) if low == high else move.tile:
            down[suit] += 1
            if down[suit] == len(SUITS) - 1:
                sixth[suit] = number
            elif down[suit] == len(SUITS) and low != high and move.tile not in drawn:
                turns = game.turns[: number + 1]
                laid = {turn.move.tile for turn in turns if turn.move}
                own = [turn for turn in turns if turn.player == player]
                hand = tuple(t for t in _received(game.hands[player], own) if t not in laid)
                if hand:
                    case = Case(
                        player=player,
                        turn=number,
                        suit=suit,
                        other=low + high - suit,
                        # Seven halves of the suit are down and join in pairs, so one end shows it.
                        far_end=sum(ends) - suit,
                        hand=hand,
                        unseen=tuple(tile for tile in TILES if tile not in laid),
                        presses=_presses(own[:-1], suit),
                        longest=suit == pressed_suit(game.hands[player]),
                        waited=any(turn.player == player for turn in turns[sixth[suit] + 1 : -1]),
                    )
                    found.append(case)
        ends = ends_after(ends, move)
    return found


def _received(dealt: Iterable[Tile], turns: Sequence[Turn]) -> list[Tile]:
    return sorted([*dealt, *(tile for turn in turns for tile in turn.drawn)])


def _presses(turns: Sequence[Turn], suit: int) -> int:
    moves = [turn.move for turn in turns if turn.move]
    return sum(suit in move.tile if move.on is None else move.leaves == suit for move in moves)

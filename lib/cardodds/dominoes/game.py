"""The rules of one round of double-six dominoes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from cardodds.dominoes.moves import (
    TILES,
    Chance,
    Move,
    Seen,
    Strategy,
    Tile,
    View,
    ends_after,
    moves_with,
)
from cardodds.dominoes.strategies import find, name_of
from cardodds.errors import InputError, whole_number
from cardodds.notation import Displayed, Panel, data_frame

if TYPE_CHECKING:
    import pandas as pd

PLAYERS = {"partnership": 4, "draw": 2}
VARIANTS = tuple(PLAYERS)
HAND_SIZE = 7

Hands = tuple[tuple[Tile, ...], ...]


class Turn(NamedTuple):
    """A ``player``'s ``move`` (None for a pass), and the tiles ``drawn`` before it.

    >>> Turn(1, None, ((2, 5),)).drawn
    ((2, 5),)
    """

    player: int
    move: Move | None
    drawn: tuple[Tile, ...]


@dataclass(frozen=True, repr=False)
class Game(Displayed):
    """The record of a round.

    ``hands`` are as dealt, and ``boneyard`` is in the order of drawing. ``turns`` leaves out the
    passes that merely show a game to be blocked. ``winner`` is side 0 (the even seats), side 1 or
    None for a tie, and ``points`` is what the winner scores.

    >>> game = play(["attack", "defence"], variant="draw", seed=1)
    >>> [len(hand) for hand in game.hands], len(game.boneyard), game.turns[0].player
    ([7, 7], 14, 0)
    """

    variant: str
    hands: Hands
    boneyard: tuple[Tile, ...]
    turns: tuple[Turn, ...]
    winner: int | None
    points: int

    def to_frame(self) -> "pd.DataFrame":
        """A row for each turn. A pass has no tile."""
        rows = [
            {"seat": seat, "tile": move and "{}|{}".format(*move.tile), "drawn": len(drawn)}
            | {"left": left, "right": right}
            for (seat, move, drawn), (left, right) in zip(self.turns, self._ends(), strict=True)
        ]
        return data_frame("turn", dict(enumerate(rows, 1)))

    def _ends(self) -> Iterator[tuple[int, ...]]:
        """The two numbers that show after each turn."""
        ends: tuple[int, ...] = ()
        for _, move, _ in self.turns:
            ends = ends_after(ends, move) if move else ends
            yield ends

    def _panel(self) -> Panel:
        rows: list[list[str]] = []
        for (player, move, drawn), ends in zip(self.turns, self._ends(), strict=True):
            played = "{}|{}".format(*move.tile) if move else "pass"
            rows.append([str(player), played, str(len(drawn) or ""), "{} and {}".format(*ends)])
        result = "a tie" if self.winner is None else f"side {self.winner} wins {self.points} points"
        note = "Side 0 has the even seats."
        title = f"A {self.variant} round: {result}"
        return Panel(title, rows, ("Seat", "Plays", "After drawing", "Ends"), note)


class PlayedRound(NamedTuple):
    """How a deal was played out. A match needs no more, and a full record takes time to make."""

    hands: Hands
    boneyard: tuple[Tile, ...]
    history: tuple[Seen, ...]
    winner: int | None
    points: int
    blocked: bool

    def game(self) -> Game:
        """The full record."""
        variant = next(name for name, seats in PLAYERS.items() if seats == len(self.hands))
        stock = iter(self.boneyard)
        turns = tuple(Turn(who, move, tuple(islice(stock, n))) for who, move, n in self.history)
        return Game(variant, self.hands, self.boneyard, turns, self.winner, self.points)


def play(strategies: Sequence[str | Strategy], *, variant: str = "partnership", seed: int) -> Game:
    """Play one round. ``strategies`` has a name or a function for each side, or for each seat.

    In both variants each player is dealt seven of the 28 tiles, and seat 0 opens with any tile.
    The players then take turns to match one of the two ends, and must play if they can.

    * ``"partnership"``: seats 0 and 2 play against 1 and 3. A player who cannot play passes.
    * ``"draw"``: seat 0 plays against seat 1, and the other 14 tiles are the boneyard. A player
      who cannot play draws until a tile fits and plays it, and passes only when none is left.

    The first player to run out of tiles wins for their side. If nobody can play or draw, the game
    is blocked: the side with fewer pips in hand wins, and equal pips tie. The winner scores the
    pips left in all the hands, their own side's included. The partnership rules are those of the
    ``dominoes`` package on PyPI.

    The deal depends only on ``seed``. A strategy takes a :class:`View` and returns one of its
    ``moves``; anything else raises InputError.

    >>> def lightest(view):
    ...     return min(view.moves, key=lambda move: sum(move.tile))
    >>> game = play([lightest, "heaviest"], seed=1)
    >>> sum(game.turns[0].move.tile) == min(map(sum, game.hands[0]))
    True
    """
    variant = find_variant(variant)
    seats = _seated(strategies, PLAYERS[variant])
    key = str(whole_number("seed", seed))
    return play_out(seats, *deal(variant, key), key).game()


def find_variant(variant: str) -> str:
    """The variant's own spelling of its name."""
    if isinstance(variant, str) and variant.strip().lower() in PLAYERS:
        return variant.strip().lower()
    raise InputError(f"variant must be {' or '.join(VARIANTS)}, not {variant!r}")


def deal(variant: str, key: str) -> tuple[Hands, tuple[Tile, ...]]:
    """The hands and the boneyard that go with ``key``."""
    uniform = Random(f"deal {key}").random
    tiles = sorted(TILES, key=lambda _tile: uniform())
    dealt = HAND_SIZE * PLAYERS[variant]
    hands = tuple(tuple(sorted(tiles[i : i + HAND_SIZE])) for i in range(0, dealt, HAND_SIZE))
    return hands, tuple(tiles[dealt:])


def play_out(
    seats: Sequence[Strategy], dealt: Hands, boneyard: tuple[Tile, ...], key: str
) -> PlayedRound:
    """Play a deal to its end."""
    # The players' generators are not the dealer's, whose state would give the deal away.
    chances = Chance(f"side 0 {key}"), Chance(f"side 1 {key}")
    hands, counts, stock = list(dealt), [len(hand) for hand in dealt], list(reversed(boneyard))
    players = len(seats)
    history: tuple[Seen, ...] = ()
    ends: tuple[int, ...] = ()
    fits = _fits(ends)
    seat = passes = 0
    while passes < players:
        hand = hands[seat]
        moves: tuple[Move, ...] = ()
        for tile in hand:
            moves += fits[tile]
        draws = 0
        while stock and not moves:
            hand = hands[seat] = (*hand, stock.pop())
            moves = fits[hand[-1]]
            counts[seat] += 1
            draws += 1
        if moves:
            side = seat % 2
            held, chance = tuple(counts), chances[side]
            known = hand, ends, moves, history, seat, held, len(stock), dealt[seat], chance
            answer = seats[seat](tuple.__new__(View, known))  # View(*known), but quicker
            try:
                move = moves[moves.index(answer if isinstance(answer, Move) else None)]
            except ValueError:
                raise _illegal(seats[seat], answer, moves) from None
            history += (_seen(seat, move, draws),)
            place = hand.index(move.tile)
            hands[seat] = hand[:place] + hand[place + 1 :]
            counts[seat] -= 1
            if not counts[seat]:
                return PlayedRound(dealt, boneyard, history, side, _pips(hands), blocked=False)
            ends = ends_after(ends, move)
            fits = _fits(ends)
            passes = 0
        else:
            history += (_seen(seat, None, draws),)
            passes += 1
        seat = (seat + 1) % players
    while history[-1].move is None and not history[-1].draws:
        history = history[:-1]
    even, odd = _pips(hands[::2]), _pips(hands[1::2])
    winner, points = (None, 0) if even == odd else (int(odd < even), even + odd)
    return PlayedRound(dealt, boneyard, history, winner, points, blocked=True)


# A match makes the same few thousand records millions of times, so each is built only once.
_seen = cache(Seen)


@cache
def _fits(ends: tuple[int, ...]) -> dict[Tile, tuple[Move, ...]]:
    return {tile: moves_with(tile, ends) for tile in TILES}


def _pips(hands: Iterable[Iterable[Tile]]) -> int:
    return sum([low + high for hand in hands for low, high in hand])


def _seated(strategies: Sequence[str | Strategy], players: int) -> list[Strategy]:
    wanted = "2 strategies, one a side" + (", or 4, one a seat" if players > 2 else "")
    if isinstance(strategies, str) or not isinstance(strategies, Sequence):
        raise InputError(f"give a list of {wanted}, not {strategies!r}")
    if len(strategies) not in (2, players):
        raise InputError(f"give a list of {wanted}, not of {len(strategies)}")
    return [find(strategy) for strategy in strategies] * (players // len(strategies))


def _illegal(strategy: Strategy, answer: object, moves: Sequence[Move]) -> InputError:
    fault = "an illegal move" if isinstance(answer, Move) else "which is not a move"
    return InputError(
        f"the strategy {name_of(strategy)} returned {answer!r}, {fault}: "
        f"it must return one of view.moves, here {', '.join(map(repr, moves))}"
    )

"""Suits, cards, the two packs, and a hand."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from cardodds.distribution import Distribution


class Suit(StrEnum):
    """A suit. It equals its sign, and prints as its name."""

    SPADES = "♠"
    CLUBS = "♣"
    DIAMONDS = "♦"
    HEARTS = "♥"

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Card(NamedTuple):
    """A ``rank``, such as ``"A"`` or ``"T"`` for the ten, and a ``suit``.

    A rank is text and sorts as text, so test it with ``card.rank in "AKQJT"``, not with ``>=``.
    ``deck.ranks.index(card.rank)`` counts down from the ace.
    """

    rank: str
    suit: Suit

    def __repr__(self) -> str:
        return self.suit.value + self.rank


@dataclass(frozen=True, repr=False)
class Deck:
    """A game's ranks from the highest down, the order in which it writes suits, and its deal."""

    game: str
    ranks: str
    suits: tuple[Suit, ...]
    hand_size: int

    def __iter__(self) -> Iterator[Card]:
        return (Card(rank, suit) for suit in self.suits for rank in self.ranks)

    def __len__(self) -> int:
        return len(self.ranks) * len(self.suits)

    def __repr__(self) -> str:
        return f"<{self.game} pack of {len(self)} cards>"

    def draw(
        self, n: int, *, by: Callable[[Card], Hashable] = lambda card: card
    ) -> "Distribution[tuple[Any, ...]]":
        """The exact law of ``n`` cards from the shuffled pack, as the sorted tuple of their keys.

        ``by`` gives a card's key: all that the question needs to know of it. Cards with one key
        are counted together, so the fewer the keys the quicker the answer. A law of more than
        500,000 tuples is refused. Ranks are text, and the ten is ``"T"``: see :class:`Card`.

        >>> hands = BRIDGE.draw(5, by=lambda card: card.rank)
        >>> hands.probability(lambda ranks: sorted(map(ranks.count, set(ranks))) == [2, 3])
        Fraction(6, 4165)
        >>> PREFERANS.draw(10, by=lambda card: card.rank == "A").map(sum).mean()
        Fraction(5, 4)
        """
        from cardodds.drawing import draw

        return draw(list(self), n, by)

    def patterns(
        self, n: int, *, by: Callable[[Card], Hashable]
    ) -> "Distribution[tuple[int, ...]]":
        """The law of how often each key comes in ``n`` cards, from the commonest key down.

        It forgets which key is which, so it has far fewer values than :meth:`draw`, and no limit.
        A key that does not come is left out, so by suit a hand with a void has fewer than four
        counts. By rank, ``(3, 2)`` is a full house.

        >>> BRIDGE.patterns(5, by=lambda card: card.rank)[3, 2]
        Fraction(6, 4165)
        >>> BRIDGE.patterns(13, by=lambda card: card.rank).probability(lambda counts: 4 in counts)
        Fraction(1357355571, 39688347475)
        >>> void = BRIDGE.patterns(13, by=lambda card: card.suit).probability(lambda p: len(p) < 4)
        >>> round(float(void), 4)
        0.0511
        """
        from cardodds.drawing import patterns

        return patterns(list(self), n, by)


PREFERANS = Deck("preferans", "AKQJT987", (Suit.SPADES, Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS), 10)
BRIDGE = Deck("bridge", "AKQJT98765432", (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS), 13)


@dataclass(frozen=True)
class Hand:
    """Four holdings, in the order of ``deck.suits``. Make one with :func:`parse_hand`."""

    holdings: tuple[str, ...]
    deck: Deck

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each suit."""
        return tuple(map(len, self.holdings))

    def with_signs(self) -> str:
        """The hand as it is printed in a book.

        >>> Hand(("AKQJ", "KJ7", "KT7", ""), PREFERANS).with_signs()
        '♠AKQJ ♣KJ7 ♦KT7 ♥-'
        """
        pairs = zip(self.deck.suits, self.holdings, strict=True)
        return " ".join(suit.value + (holding or "-") for suit, holding in pairs)

    def __len__(self) -> int:
        return sum(self.shape)

    def __str__(self) -> str:
        return ".".join(self.holdings)

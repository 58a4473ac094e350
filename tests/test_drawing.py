from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardodds import Distribution, InputError, LimitError
from cardodds.cards import BRIDGE, PREFERANS, Deck, Suit

SMALL = Deck("small", "AKQ", BRIDGE.suits[:3], 3)


@given(st.lists(st.integers(0, 4), min_size=9, max_size=9), st.integers(0, 9))
def test_counting_classes_agrees_with_listing_hands(keys, n):
    key = dict(zip(SMALL, keys, strict=True))
    hands = Counter(tuple(sorted(hand)) for hand in combinations(keys, n))
    expected = {hand: Fraction(ways, hands.total()) for hand, ways in sorted(hands.items())}
    assert list(SMALL.draw(n, by=key.get).items()) == list(expected.items())


@pytest.mark.parametrize(
    ("deck", "n", "by"),
    [
        (BRIDGE, 5, lambda card: card.rank),
        (BRIDGE, 13, lambda card: card.suit),
        (BRIDGE, 13, lambda card: "JQKA".find(card.rank) + 1),
        (PREFERANS, 10, lambda card: card.rank == "A"),
        (PREFERANS, 10, lambda card: (card.suit == "♠", card.rank in "AK")),
    ],
)
def test_icepool_gives_the_same_law(deck, n, by):
    keys = sorted({by(card) for card in deck})
    die = icepool.Deck([keys.index(by(card)) for card in deck]).deal(n).expand()
    theirs = {
        tuple(keys[i] for i in hand): Fraction(ways, die.denominator())
        for hand, ways in die.items()
    }
    assert deck.draw(n, by=by) == theirs


def test_cards_themselves_and_keys_with_no_order_can_be_drawn():
    assert len(BRIDGE.draw(2)) == comb(len(BRIDGE), 2) == 1326
    assert "(♠A, ♥A)" in repr(SMALL.draw(2))
    law = BRIDGE.draw(2, by=lambda card: "ace" if card.rank == "A" else None)
    assert law["ace", "ace"] == Fraction(1, 221)


def test_a_suit_equals_its_sign_and_prints_its_name():
    assert Suit.SPADES == "♠"
    assert f"{Suit.SPADES} {Suit.SPADES!s}" == "spades spades"


def test_too_many_classes_are_refused_with_their_number():
    with pytest.raises(LimitError, match="3,598,180"):
        BRIDGE.draw(13, by=lambda card: card.rank)


@pytest.mark.parametrize(
    ("n", "by", "cause"),
    [
        (53, lambda card: card.rank, "from 0 to 52"),
        (5, "rank", "function of a card"),
        (5, lambda card: [card.rank], "must give a key"),
        (5, lambda card: card.rank == "10", "false for every card"),
        (5, lambda card: card.suit == "spades", "false for every card"),
    ],
)
def test_a_misuse_names_its_cause(n, by, cause):
    with pytest.raises(InputError, match=cause):
        BRIDGE.draw(n, by=by)


@given(st.lists(st.integers(0, 4), min_size=9, max_size=9), st.integers(0, 9))
def test_patterns_agree_with_listing_hands(keys, n):
    key = dict(zip(SMALL, keys, strict=True))
    counts = (sorted(Counter(hand).values(), reverse=True) for hand in combinations(keys, n))
    expected = Distribution.uniform(map(tuple, counts))
    assert list(SMALL.patterns(n, by=key.get).items()) == list(expected.items())


def test_patterns_reach_a_draw_that_has_too_many_classes():
    law = BRIDGE.patterns(13, by=lambda card: card.rank)
    fours = sum((-1) ** (k + 1) * comb(13, k) * comb(52 - 4 * k, 13 - 4 * k) for k in (1, 2, 3))
    assert law.probability(lambda counts: 4 in counts) == Fraction(fours, comb(52, 13))

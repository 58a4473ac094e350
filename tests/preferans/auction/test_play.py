"""Discards, the defenders' shares and all-pass play, against slower and plainer methods."""

from itertools import combinations

import numpy as np
import pytest

from cardodds.preferans import best_line, solve
from cardodds.preferans.auction import solved_deals
from cardodds.preferans.auction.all_pass import all_pass_tricks
from cardodds.preferans.auction.defence import first_share
from cardodds.preferans.auction.discards import MISERE, kept, playable
from cardodds.preferans.auction.holdings import misere_danger
from cardodds.preferans.masks import PACK, SUITS, cards_of, to_hand
from cardodds.preferans.play import STRAINS
from cardodds.preferans.study.all_pass import play_all_pass

HANDS = solved_deals.dealt(7, 0, 400)
TWELVES = PACK ^ HANDS[:, 1] ^ HANDS[:, 2]


@pytest.mark.parametrize("strain", range(6))
def test_declarer_keeps_ten_of_his_twelve_and_all_his_trumps(strain):
    for twelve, ten in zip(TWELVES.tolist(), kept(TWELVES, strain).tolist(), strict=True):
        assert (ten.bit_count(), ten & ~twelve) == (10, 0)
        assert strain > 3 or not (twelve ^ ten) & SUITS[strain]


def test_the_misere_discard_is_the_least_dangerous_of_all_66():
    def danger(mask):
        return sum(map(misere_danger, to_hand(mask).holdings))

    low = TWELVES[playable(HANDS[:, 0], TWELVES ^ HANDS[:, 0])[:, MISERE]]
    assert len(low) > 10
    for twelve, ten in zip(low.tolist(), kept(low, MISERE).tolist(), strict=True):
        assert danger(ten) == min(
            danger(twelve ^ a ^ b) for a, b in combinations(cards_of(twelve), 2)
        )


def test_the_table_holds_what_the_public_solver_gives():
    hands, tricks = solved_deals.unpacked(solved_deals.compute({"shard_deals": 6}, 7, 0))
    assert hands.tolist() == HANDS[:6].tolist()
    for deal, seat, strain in np.argwhere(tricks != solved_deals.UNPLAYED).tolist():
        _, left, right = np.roll(hands[deal], -seat).tolist()
        ten = int(kept(np.array([PACK ^ left ^ right]), strain)[0])
        cards = [to_hand(mask) for mask in (ten, left, right)]
        first_hand = [seat, (seat + 1) % 3, (seat + 2) % 3].index(0)
        assert tricks[deal, seat, strain] == solve(cards, strain=STRAINS[strain], leader=first_hand)


@pytest.fixture(scope="module")
def share_errors():
    """Mean errors of the count and of an even split, in tricks, on lines of best play."""
    errors = []
    for twelve, (_, left, right) in zip(TWELVES, HANDS, strict=True):
        if (int(twelve) & SUITS[0]).bit_count() >= 5:
            ten = kept(np.array([twelve]), 0)
            line = best_line([to_hand(int(m)) for m in (ten[0], left, right)], strain="spades")
            first, second = (sum(trick.winner == p for trick in line) for p in (1, 2))
            share = first_share(ten, np.array([left]), np.array([right]), 0, first + second)
            errors.append((abs(share[0] - first), abs(first - second) / 2))
    return np.mean(errors, axis=0)


def test_the_defenders_shares_beat_an_even_split(share_errors):
    ours, even = share_errors
    assert ours < even


@pytest.mark.xfail(strict=True, reason="0.58 against 0.74: only 22% better")
def test_the_defenders_shares_beat_an_even_split_by_thirty_percent(share_errors):
    ours, even = share_errors
    assert ours < 0.7 * even


def test_the_compiled_plain_policy_is_the_threshold_studys():
    expected = [play_all_pass(hands, 0) for hands in HANDS.tolist()]
    assert all_pass_tricks(HANDS, talon_open=False).tolist() == expected


def test_an_open_talon_takes_tricks_for_the_dealer_with_aces_and_never_with_sevens():
    taken = 10 - all_pass_tricks(HANDS, talon_open=True).sum(axis=1)
    for talon, tricks in zip((PACK ^ HANDS.sum(axis=1)).tolist(), taken, strict=True):
        aces, sevens = (talon & 0x80808080).bit_count(), (talon & 0x01010101).bit_count()
        assert aces <= tricks <= 2 - sevens


@pytest.mark.parametrize("talon_open", [False, True])
def test_the_stronger_policy_takes_fewer_tricks(talon_open):
    plain = all_pass_tricks(HANDS, talon_open=talon_open)
    saved = (plain - all_pass_tricks(HANDS, talon_open=talon_open, imagined=(0, 8, 0)))[:, 1]
    assert saved.mean() > 3 * saved.std() / len(saved) ** 0.5

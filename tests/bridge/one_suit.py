"""The one-suit game on real cards, with none of the search's short cuts. Cards run from 2 to 14."""

from fractions import Fraction
from functools import cache, partial
from itertools import combinations
from math import comb

RANKS = "..23456789TJQKA"
NONE = 0


def cards(text):
    return frozenset(map(RANKS.index, text))


def layouts(missing, vacant):
    """Each holding that West might have, with its chance."""
    west, east = vacant
    return {
        frozenset(held): Fraction(
            comb(west + east - len(missing), west - k), comb(west + east, west)
        )
        for k in range(max(0, len(missing) - east), min(west, len(missing)) + 1)
        for held in combinations(sorted(missing), k)
    }


def seats(leader):
    return (
        ("South", "West", "North", "East")
        if leader == "South"
        else ("North", "East", "South", "West")
    )


def unlike(hand, others):
    """A hand's cards, less those that touch a lower one of its own."""
    live = sorted(hand | others)
    return [
        c for below, c in zip([NONE, *live], live, strict=False) if c in hand and below not in hand
    ] or [NONE]


def without(deal, played):
    return tuple((seat, hand - set(played)) for seat, hand in deal)


def open_cards(deal):
    """Declarer's tricks when he sees everything."""
    owners = sorted((card, seat[0]) for seat, hand in deal for card in hand)
    return _open_cards("".join(seat for _, seat in owners))


@cache
def _open_cards(owners):
    """From the seat of each card, the lowest first."""
    if not set(owners) & {"W", "E"}:
        return max(owners.count("N"), owners.count("S"))
    choices = {
        seat: [n for n, s in enumerate(owners) if s == seat != owners[n - 1 : n]] or [-1]
        for seat in "NESW"
    }

    def outcome(*played):
        rest = "".join(seat for n, seat in enumerate(owners) if n not in played)
        return (max(played) in played[::2]) + _open_cards(rest)

    def after(lead, seconds, thirds, fourths):
        return min(
            max(min(outcome(lead, b, c, d) for d in fourths) for c in thirds) for b in seconds
        )

    orders = [order for order in ("NESW", "SWNE") if order[0] in owners]
    return max(
        (after(lead, *map(choices.get, o[1:])) for o in orders for lead in choices[o[0]]), default=0
    )


def top(hands):
    """The leader and card, for a declarer who plays from the top."""
    best = max(hands["North"] | hands["South"])
    floor = max((c for c in hands["West"] | hands["East"] if c < best), default=NONE)
    holders = [s for s in ("North", "South") if max(hands[s], default=NONE) > floor]
    leader = min(holders, key=lambda s: (len(hands[s]), -max(hands[s])))
    return leader, max(hands[leader])


def third_card(play, facing, lead, second):
    low = min(facing, default=NONE)
    if play is None:
        meant, ducks = low, False
    else:
        for switch in play.switches:
            if second in switch.second.cards:
                return switch.card or low
        meant, ducks = play.aim or low, not (play.lead or play.aim)
    if (play and play.verb == "cover") or (second > max(lead, meant) and not ducks):
        return min((c for c in facing if c > second), default=low)
    return meant


def next_line(line, played):
    lead, second, third, fourth = played
    for sign, branch in line.branches if line else ():
        facts = [
            (sign.won, [max(played) in (lead, third)]),
            (sign.covered, [second > lead]),
        ]
        sights = [
            (sign.second, {second}),
            (sign.fourth, {fourth}),
            (sign.either, {second, fourth}),
            (sign.lost_to, {max(played)}),
        ]
        if all(said is None or said in truth for said, truth in facts) and all(
            sight is None or sight.cards & seen for sight, seen in sights
        ):
            return branch
    return line and line.otherwise


def against_best_defence(deal, need, first_trick, go_on):
    """The tricks of a declarer whose plan is fixed.

    ``first_trick(hands)`` gives the leader, his card, and third hand's card for each of second
    hand's. ``go_on(played, rest, need)`` gives the later tricks, from the cards played by seat.
    Where the plan names a card that has gone, declarer gets nothing more.
    """
    hands = dict(deal)
    rounds = max(len(hands["North"]), len(hands["South"]))
    highest = max(hands["West"] | hands["East"], default=NONE)
    winners = min(rounds, sum(c > highest for c in hands["North"] | hands["South"]))
    if winners >= min(need, rounds):
        return winners
    leader, lead, answer = first_trick(hands)
    leading, seconds, facing, fourths = (hands[seat] for seat in seats(leader))
    results = []
    for second in seconds or [NONE]:
        third = answer(second)
        if lead not in leading or third not in (facing or [NONE]):
            return 0
        for fourth in fourths or [NONE]:
            played = lead, second, third, fourth
            won, rest = max(played) in (lead, third), without(deal, played)
            if NONE in (second, fourth):
                results.append(won + open_cards(rest))
            else:
                by_seat = dict(zip(seats(leader), played, strict=True))
                results.append(won + go_on(by_seat, rest, need - won))
    return min(results)


@cache
def follow(line, deal, need):
    """The tricks that a line takes against the best defence, by the stated conventions."""

    def first_trick(hands):
        leader, lead = (line.play.leader, line.play.lead) if line else top(hands)
        lead = lead or min(hands[leader], default=None)
        return leader, lead, partial(third_card, line and line.play, hands[seats(leader)[2]], lead)

    def go_on(played, rest, need):
        return follow(next_line(line, tuple(played.values())), rest, need)

    return against_best_defence(deal, need, first_trick, go_on)


def dealt(north, south, west, missing):
    return ("North", north), ("South", south), ("West", west), ("East", missing - west)


@cache
def strategies(north, south, missing, wests):
    """The tricks of every strategy in each of ``wests``, but for those that are beaten in all."""
    if len(wests) == 1:
        return {(open_cards(dealt(north, south, wests[0], missing)),)}
    if not north | south:
        return {(0,) * len(wests)}
    found = set()
    for leader, leading, facing in (("North", north, south), ("South", south, north)):
        for lead in unlike(leading, facing | missing) if leading else ():
            found |= _after((north, south, missing), wests, leader, (lead,))
    return _unbeaten(found)


def _after(suit, wests, leader, played):
    north, south, missing = suit
    if len(played) == 4:
        won, gone = max(played) in played[::2], set(played)
        rest = strategies(*(hand - gone for hand in suit), tuple(west - gone for west in wests))
        return {tuple(won + tricks for tricks in each) for each in rest}
    seat = seats(leader)[len(played)]
    if seat in ("North", "South"):
        choices = unlike(north if seat == "North" else south, north | south | missing)
        return _unbeaten({r for c in choices for r in _after(suit, wests, leader, (*played, c))})
    results = {(13,) * len(wests)}
    for card in (NONE, *missing):
        able = [w for w in wests if card in ((w if seat == "West" else missing - w) or [NONE])]
        if able:
            replies = _after(suit, tuple(able), leader, (*played, card))
            by_west = [dict(zip(able, reply, strict=True)) for reply in replies]
            results = _unbeaten(
                {
                    tuple(min(t, reply.get(w, t)) for w, t in zip(wests, result, strict=True))
                    for result in results
                    for reply in by_west
                }
            )
    return results


def _unbeaten(results):
    kept = set()
    for result in sorted(results, reverse=True):
        if not any(all(map(int.__ge__, other, result)) for other in kept):
            kept.add(result)
    return kept

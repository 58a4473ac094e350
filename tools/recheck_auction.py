"""Put the stored whole-deal study to deals that had no part in it. About three minutes.

    python -m tools.recheck_auction

docs/auction.md quotes the results.
"""

from dataclasses import replace

import numpy as np

from cardodds.preferans.auction import answers, solved_deals, study, trials
from cardodds.preferans.auction.card import CARDS
from cardodds.preferans.auction.discards import NOTRUMP, kept
from cardodds.preferans.auction.endings import Sample
from cardodds.preferans.auction.findings import SCORINGS
from cardodds.preferans.auction.learner.network import Network
from cardodds.preferans.auction.learner.seating import Players
from cardodds.preferans.auction.measures import Measures
from cardodds.preferans.auction.strategy import Strategy, from_text
from cardodds.preferans.auction.tree import COUNTS
from cardodds.preferans.auction.visits import start, visits
from cardodds.preferans.masks import PACK
from cardodds.simulation.results import read_header, stored_path

SEED, DEALS = 2026, 30_000
TENS = ("10♠", "10♣", "10♦", "10♥")


def sample(shard: int) -> Sample:
    hands = solved_deals.dealt(SEED, shard, DEALS)
    return Sample.of(hands, solved_deals.solved(hands))


def split_evenly(some: Sample) -> Sample:
    """Two whisters take half each, and an odd trick goes to either by turns."""
    taken = some.contracts // COUNTS
    odd = np.arange(len(taken))[:, None] % 2
    return replace(some, contracts=(COUNTS * taken + (10 - taken + odd) // 2).astype(np.int16))


def report_card(scoring: str, players: Players, some: Sample) -> None:
    dealt = some.deals(scoring)
    seats, whists = trials.seats(players, some, dealt), players.payoffs(dealt)
    lost, share = trials.losses(seats, whists, CARDS[scoring], study.threshold_card())
    for line in lost:
        if line["seat"] == "any" and line["rule"] in ("paper", "card"):
            print(f"  {line['rule']} loses {line['loss']:.2f}")
    print(f"  the card keeps {share['kept']:.0%}")


def report_tens(scoring: str, players: Players, some: Sample) -> None:
    """What a seat gains by naming ten whenever the cards that he keeps are ten sure tricks."""
    gains = np.zeros(len(some.hands))
    twelves = some.hands | (PACK ^ some.hands.sum(axis=1))[:, None]
    for visit in visits(start(players, some.deals(scoring))):
        seat = visit.calls.declarer
        if visit.calls.stage != "contract" or seat is None:
            continue
        held = twelves[visit.numbers, seat - 1]
        trumps = Measures.of(held).suit
        for strain in range(NOTRUMP):
            sure = (trumps == strain) & (Measures.of(kept(held, strain)).sure == 10)
            if sure.any():
                gain = visit.whists(seat, TENS[strain]) - visit.whists(seat)
                gains[visit.numbers] += visit.reach * sure * gain
    print(f"  naming sure tens gains {answers.mean(gains / 3):.3f}")


def report_adapted(scoring: str, stored: Network, training: Sample, judging: Sample) -> None:
    network = trials.trained(scoring, training.deals(scoring), SEED, stored)
    players, dealt = Strategy.of(scoring, network).players, judging.deals(scoring)
    seats = trials.seats(players, judging, dealt)
    lines = [
        line
        for hands, plans in seats
        for line in answers.thresholds(answers.Decisions.of(plans, hands), hands)
    ]
    for kind in (("open", 6, "any"), ("go on", 6, "any"), ("go on", 7, "any")):
        found = [x["E"] for x in lines if (x["decision"], x["level"], x["exposed"]) == kind]
        print(f"    {kind[0]} {kind[1]}: E =", *(f"{each.value:.2f}" for each in found))
    whisting = answers.course_of_play(start(players, dealt), judging)[1]
    for level in (6, 7):
        least = {
            line["spot"]: line["points"] + 1
            for line in whisting
            if line["level"] == level and line["whists"] and line["whists"].value < 0.5
        }
        spots = (f"{spot} {least.get(spot, 0)}" for spot in answers.SPOTS.values())
        print(f"    least count to whist {level}:", ", ".join(spots))


def main() -> None:
    judging, training = sample(0), sample(1)
    networks = read_header(stored_path("auction"))["summary"]["networks"]
    for scoring in SCORINGS:
        print(scoring)
        stored = from_text(networks[scoring])
        players = Strategy.of(scoring, stored).players
        report_card(scoring, players, judging)
        report_tens(scoring, players, judging)
        print("  tricks shared by the count")
        report_adapted(scoring, stored, training, judging)
        print("  tricks shared evenly")
        report_adapted(scoring, stored, split_evenly(training), split_evenly(judging))


if __name__ == "__main__":
    main()

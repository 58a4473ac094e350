"""Training a strategy, and the trials that it and the simple rules are put to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from cardodds.preferans.auction import distil
from cardodds.preferans.auction.answers import Record, mean
from cardodds.preferans.auction.card import AuctionCard
from cardodds.preferans.auction.endings import Sample
from cardodds.preferans.auction.learner.extensive_form import Batch
from cardodds.preferans.auction.learner.network import Network, enlarged, fresh
from cardodds.preferans.auction.learner.seating import Players
from cardodds.preferans.auction.learner.training import Schedule, best_reply, self_play
from cardodds.preferans.auction.measures import Measures
from cardodds.preferans.auction.plans import Plans, plans
from cardodds.preferans.auction.rules import SEATS
from cardodds.preferans.auction.strategy import TEMPERATURE, UNITS, from_text, to_text
from cardodds.preferans.auction.tree import knowledge, tree
from cardodds.preferans.auction.visits import Floats
from cardodds.simulation.survey import Survey

Seats = Sequence[tuple[Measures, Plans]]
_STEADY = (TEMPERATURE, TEMPERATURE)
# Here ``steps`` counts passes through the deals.
TRAINING = Schedule(5, 500, 0.03, (3, TEMPERATURE), breadth=8, decay=0.02)
ADAPTING = Schedule(3, 500, 0.01, _STEADY, breadth=8, decay=0.3, caution=0.03)
CHALLENGING = Schedule(2, 1000, 0.005, _STEADY, breadth=8, decay=1)


def _over(schedule: Schedule, deals: Batch) -> Schedule:
    return replace(schedule, steps=schedule.steps * max(len(deals.views) // schedule.batch, 1))


def trained(scoring: str, deals: Batch, seed: int, start: Network | None = None) -> Network:
    """A strategy from nothing, or one adapted to other play, rounded as it would be stored."""
    game = tree(scoring)
    schedule = _over(ADAPTING if start else TRAINING, deals)
    start = start or fresh(knowledge(), UNITS, game.edges[:, 2], seed)
    return from_text(to_text(self_play(game, start, deals, schedule, seed)))


def challenges(
    scoring: str, network: Network, own: Batch, judging: Batch, seed: int
) -> Iterator[Record]:
    """What a challenger gains in each seat. It starts as the strategy, and knows more."""
    others = Players.alike(tree(scoring), network.weights(), TEMPERATURE)
    start = enlarged(network, UNITS, others.tree.edges[:, 2], seed)
    before = others.payoffs(judging)
    for player in range(len(SEATS)):
        reply = best_reply(others, player, start, own, _over(CHALLENGING, own), seed)
        after = others.seating(player, reply.weights()).payoffs(judging)
        yield {"seat": player + 1, "gain": mean((after - before)[:, player])}


def seats(players: Players, sample: Sample, deals: Batch) -> Seats:
    return [(Measures.of(sample.hands[:, s - 1]), plans(players, deals, s)) for s in SEATS]


def losses(
    found: Seats, strategy: Floats, card: AuctionCard, thresholds: Mapping[int, Sequence[int]]
) -> tuple[list[Record], Record]:
    """What each rule loses beside the strategy, and the card's share of the gain over the paper.

    ``strategy`` is each seat's whists on each deal, and ``thresholds`` the threshold study's card.
    """
    by_seat = [_losses(s, *found[s - 1], strategy[:, s - 1], card, thresholds[s]) for s in SEATS]
    overall = {rule: np.mean([lost[rule] for lost in by_seat], axis=0) for rule in by_seat[0]}
    records = [
        {"rule": rule, "seat": seat, "loss": mean(values)}
        for seat, lost in zip((*SEATS, "any"), (*by_seat, overall), strict=True)
        for rule, values in lost.items()
    ]
    survey = Survey(np.zeros(len(strategy), int), [1])
    paper = survey.total(overall["paper"])
    return records, {"kept": survey.interval((paper - survey.total(overall["card"])) / paper)}


def _losses(
    seat: int,
    hands: Measures,
    found: Plans,
    strategy: Floats,
    card: AuctionCard,
    limits: Sequence[int],
) -> dict[str, Floats]:
    by_card, by_paper = distil.card_rule(card, hands, seat), distil.papers_rule(hands)
    rules = {
        "sure tricks": distil.sure_tricks_rule(hands),
        "paper": by_paper,
        "paper with misère": by_paper._replace(misere=by_card.misere),
        "threshold card": distil.threshold_rule(hands, limits),
        "card": by_card,
    }
    return {name: strategy - found.earned(*rule) for name, rule in rules.items()}

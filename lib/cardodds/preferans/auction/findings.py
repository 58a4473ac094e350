"""From the table of solved deals to the summary that is stored."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from cardodds.preferans.auction import answers, trials
from cardodds.preferans.auction.all_pass import all_pass_tricks
from cardodds.preferans.auction.answers import Decisions, Record, mean
from cardodds.preferans.auction.card import AuctionCard
from cardodds.preferans.auction.distil import fit_card
from cardodds.preferans.auction.endings import Sample
from cardodds.preferans.auction.learner.extensive_form import Batch
from cardodds.preferans.auction.learner.network import Network
from cardodds.preferans.auction.learner.seating import Players
from cardodds.preferans.auction.rules import SEATS
from cardodds.preferans.auction.strategy import Strategy, to_text
from cardodds.preferans.auction.visits import start
from cardodds.simulation.survey import storable

SCORINGS = ("sochi", "rostov")
STANDARD, STRONGER, ERRING = "standard", "stronger all-pass", "declarer errs"
IMAGINED = 8
"""The layouts on which the stronger all-pass policy tries each card."""
ERRS_ONCE_IN = 10
Tables = dict[str, list[Record]]


@dataclass
class Analysis:
    """Each part is one step of the work, and gives some tables of records."""

    samples: Mapping[str, Sample]
    """The deals for ``training``, ``judging``, the ``challenger``, and ``fresh`` ones."""
    seed: int
    thresholds: Mapping[int, list[int]]
    """The threshold study's card: by seat and exposed suits, the tenths above which it bids."""
    networks: dict[str, Network] = field(default_factory=dict)
    cards: dict[str, AuctionCard] = field(default_factory=dict)

    def parts(self) -> list[tuple[Callable[[str], Tables], str]]:
        steps = [self.train, self.answer, self.distil, self.challenge, self.compare]
        steps += [self.err, self.strengthen]
        return [(step, scoring) for step in steps for scoring in SCORINGS]

    def summary(self, found: Iterable[tuple[Tables, str]]) -> dict[str, Any]:
        tables: Tables = {}
        for part, scoring in found:
            for name, records in part.items():
                tables.setdefault(name, []).extend(_marked(records, scoring=scoring))
        return {
            "deals": {name: len(sample.hands) for name, sample in self.samples.items()},
            "tables": storable(tables),
            "cards": {scoring: asdict(card) for scoring, card in self.cards.items()},
            "networks": {scoring: to_text(network) for scoring, network in self.networks.items()},
        }

    def train(self, scoring: str) -> Tables:
        deals = self.samples["training"].deals(scoring)
        self.networks[scoring] = trials.trained(scoring, deals, self.seed)
        return {}

    def answer(self, scoring: str) -> Tables:
        sample, players = self.samples["judging"], self._players(scoring)
        deals = sample.deals(scoring)
        seats, whists = trials.seats(players, sample, deals), players.payoffs(deals)
        events, whisting = answers.course_of_play(start(players, deals), sample)
        tables: Tables = {
            "events": [{"event": name, "share": share} for name, share in events.items()],
            "seats": [{"seat": seat, "whists": mean(whists[:, seat - 1])} for seat in SEATS],
            "whisting": whisting,
            "gains": [],
            "misere": [],
        }
        for seat, (hands, plans) in enumerate(seats, 1):
            gains = answers.gains_by_strength(Decisions.of(plans, hands), hands)
            tables["gains"] += _marked(gains, seat=seat)
            misere = answers.miseres(plans, hands, sample.tricks[:, seat - 1])
            tables["misere"] += _marked(misere, seat=seat)
        return tables | _decisions(seats, STANDARD)

    def distil(self, scoring: str) -> Tables:
        """The card is fitted to a third of the training deals, and judged on the fresh ones."""
        players, fresh = self._players(scoring), self.samples["fresh"]
        some = self._part("training", 3)
        self.cards[scoring] = fit_card(trials.seats(players, some, some.deals(scoring)))
        deals = fresh.deals(scoring)
        return self._losses(scoring, trials.seats(players, fresh, deals), players, deals, STANDARD)

    def challenge(self, scoring: str) -> Tables:
        """As a control, the challenger also meets the other scoring's strategy, which is wrong."""
        own = self.samples["challenger"].deals(scoring)
        judging = self.samples["judging"].deals(scoring)
        few = self._part("judging", 4).deals(scoring)
        right, wrong = self.networks[scoring], self.networks[_other(scoring)]
        found = [
            *_marked(
                trials.challenges(scoring, right, own, judging, self.seed), against="strategy"
            ),
            *_marked(trials.challenges(scoring, wrong, own, few, self.seed), against="misplaced"),
        ]
        return {"challenges": found}

    def compare(self, scoring: str) -> Tables:
        """A weakness that is known to be there: what the right strategy wins from the wrong one."""
        deals, right = self._part("judging", 4).deals(scoring), self.networks[scoring].weights()
        wrong = Strategy.of(scoring, self.networks[_other(scoring)]).players
        before = wrong.payoffs(deals)
        gains = [(wrong.seating(p, right).payoffs(deals) - before)[:, p] for p in range(len(SEATS))]
        return {"misplaced": [{"seat": s, "gain": mean(gains[s - 1])} for s in SEATS]}

    def err(self, scoring: str) -> Tables:
        samples = [self._part(*part).erring(ERRS_ONCE_IN) for part in _VARIED]
        return self._varied(scoring, ERRING, samples[1], *(s.deals(scoring) for s in samples))

    def strengthen(self, scoring: str) -> Tables:
        samples = [self._part(*part) for part in _VARIED]
        deals = [sample.deals(scoring, (IMAGINED,) * 3) for sample in samples]
        hands, talon_open = self._part("judging", 10).hands, scoring != "rostov"
        plain = all_pass_tricks(hands, talon_open=talon_open)
        saved = [
            (plain - all_pass_tricks(hands, talon_open=talon_open, imagined=alone))[:, player]
            for player, alone in enumerate((IMAGINED * np.eye(3, dtype=int)).tolist())
        ]
        edge = {"all_pass": [{"tricks saved": mean(np.mean(saved, axis=0))}]}
        return self._varied(scoring, STRONGER, samples[1], *deals) | edge

    def _varied(
        self, scoring: str, play: str, sample: Sample, training: Batch, judging: Batch
    ) -> Tables:
        """The strategy adapts to the other play. The card does not."""
        network = trials.trained(scoring, training, self.seed, self.networks[scoring])
        players = Strategy.of(scoring, network).players
        seats = trials.seats(players, sample, judging)
        return _decisions(seats, play) | self._losses(scoring, seats, players, judging, play)

    def _losses(
        self, scoring: str, seats: trials.Seats, players: Players, deals: Batch, play: str
    ) -> Tables:
        whists, card = players.payoffs(deals), self.cards[scoring]
        lost, kept = trials.losses(seats, whists, card, self.thresholds)
        return {"losses": [*_marked(lost, play=play)], "card": [*_marked([kept], play=play)]}

    def _players(self, scoring: str) -> Players:
        return Strategy.of(scoring, self.networks[scoring]).players

    def _part(self, name: str, one_in: int) -> Sample:
        return self.samples[name].first(len(self.samples[name].hands) // one_in)


# The sensitivity runs learn from a sixth of the training deals, and are judged on half the others.
_VARIED = (("training", 6), ("judging", 2))


def _decisions(seats: trials.Seats, play: str) -> Tables:
    tables: Tables = {"thresholds": [], "lesnoy": []}
    for seat, (hands, plans) in enumerate(seats, 1):
        found = Decisions.of(plans, hands)
        tables["thresholds"] += _marked(answers.thresholds(found, hands), play=play, seat=seat)
        tables["lesnoy"] += _marked(answers.lesnoys_hands(found, hands), play=play, seat=seat)
    return tables


def _other(scoring: str) -> str:
    return SCORINGS[1 - SCORINGS.index(scoring)]


def _marked(records: Iterable[Record], **labels: object) -> Iterator[Record]:
    return (labels | record for record in records)

"""``cardodds preferans whist``."""

from typing import Annotated

import typer

from cardodds import preferans
from cardodds.cli.output import JsonFlag, joined, print_json
from cardodds.cli.preferans.options import Cards, DealsOption, Said, Scoring, Seat, Seed
from cardodds.cli.preferans.simulated import WHERE_THE_CARD_IS, simulating, value_fields
from cardodds.preferans.advice.simulate import WHIST_DEALS
from cardodds.preferans.auction.book_calls import book_whist


def command(
    hand: Cards,
    contract: Annotated[str | None, typer.Option(help="The contract, such as 6S or 7NT.")] = None,
    seat: Seat = None,
    declarer: Annotated[
        str | None, typer.Option(metavar="1|2|3", help="Declarer's turn to speak.")
    ] = None,
    partner: Annotated[
        str | None,
        typer.Option(metavar="pass|whist", help="The other defender's call, if he spoke first."),
    ] = None,
    calls: Said = None,
    scoring: Scoring = "rostov",
    deals: DealsOption = WHIST_DEALS,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Whist or pass against a contract: the card's call, and a simulation of these very cards.

    Unless you say otherwise, you sit just after declarer, in the first seat, and nobody has bid
    against him. A partner who speaks before you has whisted.

    Example: cardodds preferans whist K87.AJ9.Q8.T7 --contract 6S --seat 2 --declarer 1
    """
    with simulating() as progress:
        found = preferans.simulate_whist(
            joined(hand),
            contract=contract,
            seat=seat,
            declarer=declarer,
            partner=partner,
            calls=calls,
            scoring=scoring,
            deals=deals,
            seed=seed,
            progress=progress,
        )
    card = book_whist(found.hand, found.calls, found.scoring)
    if not as_json:
        print(f"{found}\n\nBy the card: {card.call}. {card.reason}\n{WHERE_THE_CARD_IS}")
        return
    asked = {
        "hand": str(found.hand),
        "seat": found.calls.turn,
        "declarer": found.calls.declarer,
        "contract": str(found.calls.contract),
        "card": {"call": card.call, "reason": card.reason, "count": card.count},
        "overrules": found.overrules,
    }
    print_json({**asked, **value_fields(found, seed)})

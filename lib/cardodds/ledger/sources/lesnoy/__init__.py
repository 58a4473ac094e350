"""An excerpt from L. M. Litvin's chapter on probability in Lesnoy's *Russian Preferans*."""

from cardodds.ledger.checks import Part
from cardodds.ledger.sources.lesnoy import bidding, contracts, layouts, open_cards, scoring

PARTS = (
    Part("preferans/rules", scoring.checks),
    Part("preferans/layouts", layouts.checks),
    Part("preferans/contracts", contracts.checks),
    Part("preferans/open-cards", open_cards.checks),
    Part("preferans/whole-deal", bidding.checks),
)

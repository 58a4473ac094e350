"""The paper on whole hands: its principles, the talon, and S and E."""

from cardodds.ledger.checks import Part
from cardodds.ledger.sources.ilyichev_zelenin.hands import (
    corrections,
    examples,
    expected_strength,
    play,
    principles,
    talon,
)

PARTS = (
    Part("preferans/principles", principles.checks),
    Part("preferans/principles", talon.checks),
    Part("preferans/hand-strength", expected_strength.checks),
    Part("preferans/hand-strength", examples.checks),
    Part("preferans/census", corrections.checks),
    Part("preferans/threshold", play.checks),
)

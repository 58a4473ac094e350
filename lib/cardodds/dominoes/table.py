"""Where pickles of version 0.1.0 look for the classes of :mod:`cardodds.dominoes.moves`."""

from cardodds.dominoes.moves import Chance, Move, Seen, View

__all__ = ["Chance", "Move", "Seen", "View"]

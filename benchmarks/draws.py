"""Five textbook questions, asked of ``Deck.draw`` and of PyPI ``icepool`` in one run."""

import subprocess
import sys
from collections import Counter
from statistics import median
from time import process_time

import icepool

from cardodds import Distribution
from cardodds.cards import BRIDGE, PREFERANS

POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}
ROUNDS = 3


def pattern(keys: tuple[object, ...]) -> tuple[int, ...]:
    return tuple(sorted(Counter(keys).values(), reverse=True))


def pack(sizes: list[int]) -> icepool.Deck:
    return icepool.Deck(dict(enumerate(sizes)))


def longest(keys: tuple[object, ...]) -> int:
    return pattern(keys)[0]


# Each question is asked four ways: of us and of icepool with the same function of the hand, then of
# each by its own shortest way. For a sum, ours is the first way again.
QUESTIONS = {
    "Pairs, threes and fours at poker": (
        lambda: BRIDGE.draw(5, by=lambda card: card.rank).map(pattern),
        lambda: pack([4] * 13).deal(5).expand().map(pattern),
        lambda: BRIDGE.patterns(5, by=lambda card: card.rank),
        lambda: pack([4] * 13).deal(5).all_counts(),
    ),
    "The pattern of a bridge hand": (
        lambda: BRIDGE.draw(13, by=lambda card: card.suit).map(pattern),
        lambda: pack([13] * 4).deal(13).expand().map(pattern),
        lambda: BRIDGE.patterns(13, by=lambda card: card.suit),
        lambda: pack([13] * 4).deal(13).all_counts(),
    ),
    "High-card points": (
        lambda: BRIDGE.draw(13, by=lambda card: POINTS.get(card.rank, 0)).map(sum),
        lambda: pack([36, 4, 4, 4, 4]).deal(13).expand().map(sum, star=False),
        lambda: BRIDGE.draw(13, by=lambda card: POINTS.get(card.rank, 0)).map(sum),
        lambda: pack([36, 4, 4, 4, 4]).deal(13).sum(),
    ),
    "Aces at preferans": (
        lambda: PREFERANS.draw(10, by=lambda card: card.rank == "A").map(sum),
        lambda: pack([28, 4]).deal(10).expand().map(sum, star=False),
        lambda: PREFERANS.draw(10, by=lambda card: card.rank == "A").map(sum),
        lambda: pack([28, 4]).deal(10).sum(),
    ),
    "The longest suit in seven cards": (
        lambda: BRIDGE.draw(7, by=lambda card: card.suit).map(longest),
        lambda: pack([13] * 4).deal(7).expand().map(longest),
        lambda: BRIDGE.patterns(7, by=lambda card: card.suit).map(max),
        lambda: pack([13] * 4).deal(7).largest_count(),
    ),
}
DRAWS = {
    "Five cards by rank (target 200)": lambda: BRIDGE.draw(5, by=lambda card: card.rank),
    "Thirteen by suit (target 100)": lambda: BRIDGE.draw(13, by=lambda card: card.suit),
}


def milliseconds(name: str, side: int) -> float:
    """Each time in a new process, since icepool remembers its answers."""
    command = [sys.executable, __file__, name, str(side)]
    return median(float(subprocess.check_output(command)) for _ in range(ROUNDS))


def main() -> None:
    print(f"{'':36}{'By a function':>20}{'The shortest way':>20}")
    print(f"{'CPU milliseconds':36}{'  cardodds   icepool' * 2}  times faster")
    for name, (first, *others) in QUESTIONS.items():
        if any(first() != Distribution.from_weights(ask()) for ask in others):
            sys.exit(f"the answers differ: {name}")
        times = [milliseconds(name, side) for side in range(4)]
        shown = "".join(f"{each:10.2f}" for each in times)
        print(f"{name:36}{shown}  {times[1] / times[0]:.1f}, {times[3] / times[2]:.1f}")
    for name in DRAWS:
        print(f"{name:36}{milliseconds(name, 0):10.2f}")


if __name__ == "__main__":
    if sys.argv[1:]:
        ask = DRAWS.get(sys.argv[1]) or QUESTIONS[sys.argv[1]][int(sys.argv[2])]
        # Both libraries load some of their code at the first question.
        BRIDGE.draw(1), pack([1, 1]).deal(1).sum()
        start = process_time()
        ask()
        print(1000 * (process_time() - start))
    else:
        main()

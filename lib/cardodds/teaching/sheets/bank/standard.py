"""The ten questions of a sheet on which no others are asked for, from the games themselves."""

from fractions import Fraction
from functools import cache
from math import comb, sqrt

from cardodds import bridge, poker, preferans
from cardodds.cards import BRIDGE, PREFERANS
from cardodds.counting import hypergeometric
from cardodds.teaching.sheets.chooser import Chooser
from cardodds.teaching.sheets.problems import Problem, decimal, question

RANKS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"}
HARVILLE = (
    "By the Malmuth-Harville model, a player's chance of first place is his or her share of the "
    "chips, and second place goes in the same way among those who remain."
)


def _whists(score: Fraction) -> str:
    return f"{float(score):g}".replace("-", "−")


@question("Useful cards", topic="counting")
def useful_cards(choose: Chooser) -> Problem:
    hand = choose.hand(PREFERANS)
    suit = choose.pick([i for i, length in enumerate(hand.shape) if length <= 4])
    rank = choose.pick(list(RANKS))
    in_suit = 8 - hand.shape[suit]
    elsewhere = sum(rank not in held for i, held in enumerate(hand.holdings) if i != suit)
    marked = in_suit + elsewhere
    hits = choose.between(2, marked - 2)
    return Problem(
        "Preferans is played with 32 cards: A K Q J 10 9 8 7 in each of four suits. You hold the "
        "ten below, and Anna is dealt ten of the others. Call a card useful if it is one of the "
        f"{PREFERANS.suits[suit]}, one of the {RANKS[rank]}s, or both. What is the probability "
        f"that Anna has exactly {hits} useful cards?",
        hypergeometric(hits, population=22, marked=marked, draws=10),
        f"Of the 22 unseen cards, {in_suit} + {elsewhere} = {marked} are useful. "
        f"C({marked}, {hits}) × C({22 - marked}, {10 - hits}) / C(22, 10).",
        hand=hand,
    )


@question("The same pattern", topic="counting")
def pattern(choose: Chooser) -> Problem:
    hand = choose.hand(BRIDGE)
    lengths = sorted(hand.shape, reverse=True)
    orders = bridge.suit_permutations(lengths)
    return Problem(
        "A bridge hand is 13 cards from a pack with 13 in each of four suits. Its pattern is the "
        "four lengths of its suits, whichever suit has which. What is the probability that a "
        f"new hand has the same pattern as this one? C(52, 13) = {comb(52, 13):,}.",
        bridge.pattern_probability(lengths),
        f"The pattern {'-'.join(map(str, lengths))} fits the suits in {orders} ways. "
        f"{orders} × {' × '.join(f'C(13, {length})' for length in lengths)} / C(52, 13).",
        places=5,
        hand=hand,
    )


def _vacant_places(choose: Chooser) -> tuple[int, int, str]:
    west, east = choose.sample(range(6, 14), 2)
    suit = choose.pick(BRIDGE.suits)
    return west, east, str(suit)


@question("A split", topic="conditioning")
def split(choose: Chooser) -> Problem:
    west, east, suit = _vacant_places(choose)
    a, b = choose.pick([(3, 1), (3, 2), (4, 1), (4, 2), (4, 3), (5, 2)])
    return Problem(
        f"At bridge, West holds {west} cards that you know nothing about and East holds {east}. "
        f"Among them are {a + b} {suit}. What is the probability that one of the two players, "
        f"no matter which, has exactly {a} of those {suit}?",
        bridge.split_probability(a, b, vacant=(west, east)),
        f"Add the two ways round: [C({west}, {a}) × C({east}, {b}) + C({west}, {b}) × "
        f"C({east}, {a})] / C({west + east}, {a + b}).",
    )


@question("Who has the jack?", topic="conditioning")
def restricted_choice(choose: Chooser) -> Problem:
    west, east, suit = _vacant_places(choose)
    habit = choose.pick(range(20, 95, 5))

    def one_layout(a: int, b: int) -> Fraction:
        chance = bridge.split_probability(a, b, vacant=(west, east), either_way=False)
        return chance / comb(a + b, a)

    alone, both = one_layout(3, 1), one_layout(2, 2)
    return Problem(
        f"At bridge, West holds {west} unknown cards and East holds {east}. Among these "
        f"are just four {suit}: the queen, the jack and two small ones. Each player must now play "
        "one of the four. West plays a small one and East the queen. Neither plays the queen or "
        "jack while holding a small one. With just the queen and jack, East plays the queen "
        f"{habit}% of the time. What is the probability that West has the jack?",
        alone / (alone + both * Fraction(habit, 100)),
        f"West has both small cards. The jack takes one of West's {west - 2} other places or "
        f"East's {east - 1}, and the queen appears with likelihood 1 or {habit / 100}. "
        f"By Bayes' rule, {west - 2} / ({west - 2} + {east - 1} × {habit / 100}).",
    )


@question("Partner's points", topic="expectation")
def partners_points(choose: Chooser) -> Problem:
    hand = choose.hand(BRIDGE)
    seen = choose.between(2, 8)
    points = bridge.hcp(hand)
    return Problem(
        "In bridge an ace counts 4 points, a king 3, a queen 2, a jack 1 and any other card "
        "nothing. You hold the hand below, and the other 39 cards are dealt equally to your "
        f"partner and two opponents. By accident {seen} of the opponents' cards, taken at random, "
        "are shown, and all count nothing. What is your partner's expected number of points?",
        Fraction(13 * (40 - points), 39 - seen),
        f"You hold {points} of the 40 points. Each unseen card is partner's with probability "
        f"13/{39 - seen}, and expectations add: {40 - points} × 13/{39 - seen}.",
        places=2,
        hand=hand,
    )


@question("Bold or safe?", topic="expectation")
def contract(choose: Chooser) -> Problem:
    high = choose.between(7, 9)
    low, scoring = high - 1, choose.pick(["sochi", "rostov"])
    percent = choose.between(55, 95)
    chance = Fraction(percent, 100)
    made, down, over, just = (
        preferans.score(contract, tricks, scoring=scoring)
        for contract in (high, low)
        for tricks in (high, low)
    )
    bold, safe = chance * made + (1 - chance) * down, chance * over + (1 - chance) * just
    p, q = decimal(chance, 2), decimal(1 - chance, 2)
    return Problem(
        f"A preferans hand takes {high} tricks with probability {p}, and otherwise {low}. If you "
        f"promise {high}, you score {_whists(made)} in the first case and {_whists(down)} in the "
        f"second. If you promise {low}, you score {_whists(over)} and {_whists(just)}. Find the "
        "expected score of the higher promise minus that of the lower.",
        bold - safe,
        f"Higher: {p} × {_whists(made)} − {q} × {_whists(-down)} = {decimal(bold, 2)}. "
        f"Lower: {p} × {_whists(over)} + {q} × {_whists(just)} = {decimal(safe, 2)}.",
        places=2,
    )


@question("The long run", topic="variance")
def long_run(choose: Chooser) -> Problem:
    tricks, deals = choose.between(6, 9), choose.pick(range(20, 201, 10))
    chance = Fraction(choose.between(60, 90), 100)
    made, down = preferans.score(tricks, tricks), preferans.score(tricks, tricks - 1)
    variance = chance * (1 - chance) * (made - down) ** 2
    p, q = decimal(chance, 2), decimal(1 - chance, 2)
    return Problem(
        f"In each of {deals} independent deals you score {_whists(made)} with probability {p}, "
        f"and otherwise {_whists(down)}. What is the standard deviation of your average score?",
        sqrt(variance / deals),
        f"One deal has variance {p} × {q} × {_whists(made - down)}² = {decimal(variance)}. "
        f"Divide by {deals} and take the square root.",
        places=2,
    )


@cache
def _at_least(least: int) -> Fraction:
    return bridge.hcp_distribution().probability(lambda points: points >= least)


def _book_and_program(choose: Chooser) -> tuple[Problem, float]:
    """The problem, and what a student gets who takes the standard error from the book's figure."""
    least, trials = choose.between(11, 15), choose.pick(range(1000, 5001, 500))
    claimed = round(_at_least(least), 2)
    hits = round(claimed * trials) + choose.pick([-1, 1]) * choose.between(5, 70)
    share = Fraction(hits, trials)
    error = sqrt(share * (1 - share) / trials)
    problem = Problem(
        f"A book gives {decimal(claimed, 2)} as the probability that a bridge hand has at least "
        f"{least} points. A program deals {trials:,} hands, and {hits:,} of them have that many. "
        "Estimate the standard error from the program's own proportion, not from the book's "
        "figure. How many standard errors apart are the two? The sign does not matter.",
        abs(share - claimed) / error,
        f"The proportion is p = {decimal(share, 5)}, with standard error "
        f"√(p(1 − p)/{trials:,}) = {decimal(error, 6)}. "
        f"Divide |p − {decimal(claimed, 2)}| by it.",
        places=2,
        either_sign=True,
    )
    return problem, abs(share - claimed) / sqrt(claimed * (1 - claimed) / trials)


@question("A book and a program", topic="simulation")
def simulation(choose: Chooser) -> Problem:
    return _book_and_program(choose)[0]


def telling_simulation(choose: Chooser) -> Problem:
    """As ``simulation``, but only with numbers for which the wrong standard error earns no mark."""
    while True:
        problem, mistaken = _book_and_program(choose)
        if abs(mistaken - problem.answer) > problem.target.unit:
            return problem


@question("What a stack is worth", topic="poker")
def equity(choose: Chooser) -> Problem:
    stacks = you, anna, boris = choose.sample(range(500, 6001, 100), 3)
    prizes = [choose.pick(range(low, low + 150, 10)) for low in (450, 250, 50)]
    total = sum(stacks)
    places = poker.place_probabilities(stacks, exact=True)[0]
    terms = (f"{prize} × {decimal(p, 5)}" for prize, p in zip(prizes, places, strict=True))
    return Problem(
        f"Three players remain in a poker tournament. You have {you:,} chips, Anna {anna:,} and "
        f"Boris {boris:,}. The prizes are ${prizes[0]}, ${prizes[1]} and ${prizes[2]}. "
        f"{HARVILLE} What is your expected prize, in dollars?",
        poker.equities(stacks, prizes, exact=True)[0],
        f"First: {you}/{total}. Second: {anna}/{total} × {you}/{total - anna} + {boris}/{total} × "
        f"{you}/{total - boris}. Third: the rest. Then {' + '.join(terms)}.",
        places=2,
    )


@question("All in", topic="poker")
def call(choose: Chooser) -> Problem:
    you = choose.pick(range(1000, 3001, 100))
    anna, boris = you + choose.pick(range(500, 3001, 100)), choose.pick(range(500, 4001, 100))
    first, second = choose.pick(range(550, 701, 10)), choose.pick(range(300, 451, 10))
    bet = poker.all_in([you, anna, boris], [first, second], caller=0, shover=1, exact=True)
    return Problem(
        f"In a poker tournament you have {you:,} chips, Anna {anna:,} and Boris {boris:,}. The "
        f"prizes are ${first} and ${second}, with nothing for third. Anna offers you a bet of all "
        "your chips against as many of hers. If you lose you are third, and if you decline no "
        f"chips move. {HARVILLE} At what probability of winning does the bet give you the same "
        "expected prize as declining?",
        bet.needed,
        f"Declining is worth ${decimal(bet.fold, 2)}. Winning leaves stacks of {2 * you}, "
        f"{anna - you} and {boris}, and is worth ${decimal(bet.win, 2)}. Losing is worth "
        "nothing, so divide the first value by the second.",
        places=3,
    )

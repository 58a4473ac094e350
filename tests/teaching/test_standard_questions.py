"""Each answer is found again from nothing but what the sheet states, by listing the cases."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import comb, prod, sqrt

import pytest

from cardodds.cards import PREFERANS
from cardodds.teaching import Chooser, Problem
from cardodds.teaching.judging import Verdict, judge
from cardodds.teaching.roster import numbered
from cardodds.teaching.sheets.bank import STANDARD
from cardodds.teaching.sheets.problems import deal_sheet
from cardodds.teaching.sheets.record import read_record

SHEETS = [deal_sheet(student, STANDARD, seed=1) for student in numbered(30)]


def numbers(problem):
    text = problem.text.replace("−", "-")
    return [Fraction(n.replace(",", "")) for n in re.findall(r"-?\d+(?:[,.]\d+)*", text)]


def cards(hand):
    return {
        (str(s), r) for s, held in zip(hand.deck.suits, hand.holdings, strict=True) for r in held
    }


def layouts(count, first, second):
    """Every way to give ``count`` cards to two players one by one, with its chance."""
    for owners in product((0, 1), repeat=count):
        room, chance = [first, second], Fraction(1)
        for owner in owners:
            chance *= Fraction(room[owner], sum(room))
            room[owner] -= 1
        yield owners, chance


def useful_cards(problem):
    suit, rank = re.findall(r"one of the (\w+)", problem.text)
    pack = {(str(s), r) for s in PREFERANS.suits for r in PREFERANS.ranks}
    useful = [c for c in pack - cards(problem.hand) if c[0] == suit or c[1] == rank[0].upper()]
    hits = numbers(problem)[-1]
    return sum(p for owners, p in layouts(len(useful), 10, 12) if owners.count(0) == hits)


@cache
def patterns(dealt):
    if not dealt:
        return {(0, 0, 0, 0): Fraction(1)}
    after = Counter()
    for lengths, chance in patterns(dealt - 1).items():
        for i, length in enumerate(lengths):
            longer = sorted([*lengths[:i], length + 1, *lengths[i + 1 :]])
            after[tuple(longer)] += chance * Fraction(13 - length, 53 - dealt)
    return after


def pattern(problem):
    return patterns(13)[tuple(sorted(problem.hand.shape))]


def split(problem):
    west, east, missing, most = map(int, numbers(problem))
    found = layouts(missing, west, east)
    return sum(p for owners, p in found if most in (owners.count(0), owners.count(1)))


def restricted_choice(problem):
    west, east, habit = numbers(problem)
    weights = Counter()
    for (queen, jack, *small), chance in layouts(4, west, east):
        if queen == 1 and small == [0, 0]:
            weights[jack] += chance * (habit / 100 if jack else 1)
    return weights[0] / weights.total()


def partners_points(problem):
    unseen = 39 - int(numbers(problem)[-1])
    held = Counter(rank for _, rank in cards(problem.hand))
    left = [4 - held[rank] for rank in "AKQJ"]
    total = 0
    for taken in product(*(range(n + 1) for n in left)):
        if sum(taken) <= 13:
            ways = prod(map(comb, left, taken)) * comb(unseen - sum(left), 13 - sum(taken))
            total += ways * sum(n * value for n, value in zip(taken, (4, 3, 2, 1), strict=True))
    return Fraction(total, comb(unseen, 13))


def contract(problem):
    _, chance, _, _, made, down, _, over, just = numbers(problem)
    return sum(made - over if deal < 100 * chance else down - just for deal in range(100)) / 100


def long_run(problem):
    n, made, p, down = map(float, numbers(problem))
    law = [
        ((k * made + (n - k) * down) / n, comb(int(n), k) * p**k * (1 - p) ** (n - k))
        for k in range(int(n) + 1)
    ]
    mean = sum(x * chance for x, chance in law)
    return pytest.approx(sqrt(sum((x - mean) ** 2 * chance for x, chance in law)))


def simulation(problem):
    claimed, _, trials, hits = map(float, numbers(problem))
    results = [deal < hits for deal in range(int(trials))]
    mean = sum(results) / trials
    error = sqrt(sum((result - mean) ** 2 for result in results)) / trials
    return pytest.approx(abs(mean - claimed) / error)


def worth(stacks, prizes):
    return sum(
        prizes[order.index(0)]
        * prod(stacks[who] / sum(stacks[i] for i in order[n:]) for n, who in enumerate(order))
        for order in permutations(range(3))
    )


def equity(problem):
    return worth(numbers(problem)[:3], numbers(problem)[3:])


def call(problem):
    you, anna, boris, *prizes = *numbers(problem), 0
    return worth([you, anna, boris], prizes) / worth([2 * you, anna - you, boris], prizes)


@pytest.mark.parametrize("question", STANDARD, ids=lambda question: question.id)
def test_the_answer_follows_from_the_sheet(question):
    solve = globals()[question.id.replace("-", "_")]
    problems = [dict(sheet.problems)[question] for sheet in SHEETS]
    for problem in problems:
        assert problem.answer == solve(problem), problem.text
    assert len({problem.rounded for problem in problems}) >= 8


@pytest.mark.parametrize(
    ("index", "formula"),
    [(0, r"useful\. (.*)\."), (1, r"ways\. (.*)\."), (2, r": (.*)\."), (3, r"rule, (.*)\.")],
)
def test_the_formula_of_a_working_gives_the_answer(index, formula):
    for sheet in SHEETS:
        _, problem = sheet.problems[index]
        typed = re.search(formula, problem.working)[1].translate(str.maketrans("×[]", "*()"))
        assert eval(typed, {"C": comb}) == pytest.approx(float(problem.answer))


def test_no_two_students_share_half_their_answers():
    for one, other in combinations(SHEETS, 2):
        pairs = zip(one.problems, other.problems, strict=True)
        assert sum(a.rounded == b.rounded for (_, a), (_, b) in pairs) < 5


def test_a_half_rounds_away_from_zero():
    halves = (Fraction(1, 8), Fraction(-1, 8), Fraction(-1, 1000))
    assert [Problem("", x, "", places=2).rounded for x in halves] == ["0.13", "−0.13", "0.00"]


def test_the_chooser_favours_no_order():
    orders = Counter(tuple(Chooser(n).sample("abc", 3)) for n in range(3000))
    assert len(orders) == 6
    assert all(abs(count - 500) < 4 * sqrt(3000 * 5 / 36) for count in orders.values())


def test_a_seed_keeps_its_sheets():
    """A teacher must be able to make the key again for sheets that are already handed out."""
    assert " ".join(problem.rounded for _, problem in SHEETS[0].problems) == (
        "0.2090 0.21551 0.5098 0.4000 11.74 −17.67 1.57 1.39 380.44 0.566"
    )


def test_on_new_sheets_the_standard_error_of_the_books_figure_earns_no_mark(run, tmp_path):
    assert run("sheets", "--students", 60, "--topics", "simulation", "--output", tmp_path)[0] == 0
    for problem in read_record(tmp_path / "record.json").problems.values():
        assert problem.answer == simulation(problem)
        claimed, _, trials, hits = numbers(problem)
        mistaken = (hits / trials - claimed) / sqrt(claimed * (1 - claimed) / trials)
        assert judge(f"{mistaken:.2f}", problem.target) is not Verdict.RIGHT
        assert judge(f"-{problem.rounded}", problem.target) is Verdict.RIGHT

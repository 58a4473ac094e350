"""What a deal is worth, in whists, once the score sheet is settled.

Among n players a point of the pool or the mountain nets w = 10 (n - 1) / n whists. If the defenders
take d tricks, a contract of value v brings v (w - d) when it is made, with a share of any fine of
theirs. When it fails by u tricks it brings -u (v w + c) - v d, where c is all the consolation.
The conventions, listed at :func:`score`, give the payoffs that Lesnoy quotes for Sochi.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction

from cardodds.errors import InputError, whole_number

TRICKS = 10
WHISTS_A_POINT = 10
VALUE = {6: 2, 7: 4, 8: 6, 9: 8, 10: 10}
MISERE = "misere"
MISERE_VALUE = 10
# A contract of ten is only checked, so its defenders risk nothing.
DEFENDERS_OWE = {6: 4, 7: 2, 8: 1, 9: 1, 10: 0}
ROSTOV_CONSOLATION = 10
ALL_PASS_WHISTS = 5

_CONTRACTS: dict[str, int | str] = {MISERE: MISERE, "мизер": MISERE} | {str(n): n for n in VALUE}
_RUSSIAN = {"сочи": "sochi", "ростов": "rostov", "ленинград": "leningrad"}


def score(
    contract: int | str,
    tricks: int,
    *,
    scoring: str = "sochi",
    players: int = 4,
    whisted: bool = True,
) -> Fraction:
    """Declarer's net whists for taking ``tricks`` in a contract of 6 to 10 or ``"misère"``.

    ``scoring`` is ``"sochi"`` or ``"rostov"``, and ``players`` is 3 or 4. House rules vary, and
    these are the conventions used (``auction.settlement.settle`` has every player's whists, by
    the Code of Preferans):

    - Contracts of 6 to 10 have the values 2, 4, 6, 8 and 10. Declarer writes the value in the
      pool for success, and on the mountain for each undertrick. A point of either is 10 whists,
      measured against the table's average, so it nets 7.5 among four and 20/3 among three.
    - The defenders write the value in whists for each trick that they take.
    - For each undertrick every opponent, the dealer of a four-player game included, writes a
      consolation: the value in Sochi, and 10 whists in Rostov.
    - The defenders owe 4, 2, 1 and 1 tricks against 6, 7, 8 and 9. Each trick that they lack
      between them puts the value on their mountain in Sochi, and half of it in Rostov.
    - A contract of ten is checked: the defenders owe nothing, but score as usual if it fails.
    - With ``whisted=False`` both defenders pass and the contract is made without play, so
      fewer ``tricks`` than the contract are an error. There is no half-whist.
    - A misère is always played, whatever ``whisted`` says. It puts 10 in the pool, or 10 on the
      mountain for each trick taken, and nobody writes whists.

    >>> score(6, 6), score(6, 5), score(6, 5, scoring="rostov")
    (Fraction(7, 1), Fraction(-31, 1), Fraction(-55, 1))
    >>> score("Misère", 0, players=3)
    Fraction(200, 3)
    """
    bid = _contract(contract)
    sochi = scoring_name(scoring) == "sochi"
    tricks = whole_number("tricks", tricks, most=TRICKS)
    players = whole_number("players", players, least=3, most=4)
    if whisted not in (True, False):
        raise InputError(f"whisted must be True or False, not {whisted!r}")
    # A point moves the table's average too, which hands every player this much of it.
    share = Fraction(WHISTS_A_POINT, players)
    point = WHISTS_A_POINT - share
    if isinstance(bid, str):
        return MISERE_VALUE * point * (-tricks if tricks else 1)

    value, undertricks, conceded = VALUE[bid], bid - tricks, TRICKS - tricks
    if not whisted:
        if undertricks > 0:
            raise InputError(
                f"a contract that nobody whists is made without play, so a contract of {bid} "
                f"cannot end with {tricks} of the tricks: give {bid}, or leave it whisted"
            )
        return value * point
    if undertricks > 0:
        consolation = (value if sochi else ROSTOV_CONSOLATION) * (players - 1)
        return -undertricks * (value * point + consolation) - value * conceded
    fine = Fraction(value, 1 if sochi else 2) * max(DEFENDERS_OWE[bid] - conceded, 0)
    return value * (point - conceded) + fine * share


def all_pass_score(tricks: Sequence[int]) -> tuple[Fraction, ...]:
    """Each player's net whists in a Rostov all-pass deal, given the tricks of the three who play.

    The player with the fewest tricks writes 5 whists for each trick of the other two. Two who
    tie for the fewest share what the third pays. The pool point for taking no trick is left
    out, as Ilyichev and Zelenin leave it out, so a fourth player neither gains nor loses.

    >>> [int(whists) for whists in all_pass_score([9, 1, 0])]
    [-45, -5, 50]
    >>> [int(whists) for whists in all_pass_score([4, 3, 3])]
    [-20, 10, 10]
    """
    if isinstance(tricks, str | bytes | set | dict) or not isinstance(tricks, Iterable):
        raise InputError(f"give the three players' tricks, such as [9, 1, 0], not {tricks!r}")
    taken = [whole_number("tricks", count, most=TRICKS) for count in tricks]
    if len(taken) != 3 or sum(taken) != TRICKS:
        raise InputError(f"three players take {TRICKS} tricks between them, not {taken}")
    fewest = min(taken)
    prize = Fraction(ALL_PASS_WHISTS * sum(t for t in taken if t > fewest), taken.count(fewest))
    return tuple(prize if t == fewest else Fraction(-ALL_PASS_WHISTS * t) for t in taken)


def _contract(contract: int | str) -> int | str:
    if not isinstance(contract, str):
        return whole_number("the contract", contract, least=min(VALUE), most=max(VALUE))
    if _plain(contract) not in _CONTRACTS:
        raise InputError(f"unknown contract {contract!r}: choose 6, 7, 8, 9, 10 or misere")
    return _CONTRACTS[_plain(contract)]


def scoring_name(scoring: object, *, among: Sequence[str] = ("sochi", "rostov")) -> str:
    """The standard name of a scoring, however it was typed."""
    word = _plain(scoring) if isinstance(scoring, str) else ""
    if _RUSSIAN.get(word, word) not in among:
        choices = f"{', '.join(among[:-1])} or {among[-1]}"
        raise InputError(f"unknown scoring {scoring!r}: choose {choices}")
    return _RUSSIAN.get(word, word)


def _plain(word: str) -> str:
    """Lower case, without accents or surrounding space."""
    letters = unicodedata.normalize("NFKD", word).strip().casefold()
    return "".join(char for char in letters if not unicodedata.combining(char))

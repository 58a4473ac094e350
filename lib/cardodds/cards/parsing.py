"""Reading holdings and hands as people write them."""

import re
import unicodedata
from collections.abc import Sequence

from cardodds.cards.deck import Deck, Hand, Suit
from cardodds.errors import InputError


def parse_holding(text: str, deck: Deck, *, taken: str = "") -> str:
    """Read the cards of one suit. Each ``x`` is the lowest card neither named nor ``taken``.

    >>> from cardodds.cards import PREFERANS
    >>> parse_holding("10, q, a", PREFERANS), parse_holding("ТД0", PREFERANS)
    ('AQT', 'AQT')
    >>> parse_holding("AKxx", PREFERANS)
    'AK87'
    """
    if not taken and isinstance(text, str) and _is_plain(text, deck):
        return text
    return _deal_suit([_read_holding(text, deck)], deck, "the suit", taken)[0]


def parse_hand(text: str | Hand, deck: Deck, *, sizes: Sequence[int] | None = None) -> Hand:
    """Read a hand that has one of the given ``sizes`` (by default, that of a full hand).

    >>> from cardodds.cards import PREFERANS
    >>> str(parse_hand("♥К ♠Т987 ♣ТВ7 ♦КД", PREFERANS))
    'A987.AJ7.KQ.K'
    """
    holdings = tuple(text.split(".")) if isinstance(text, str) else ()
    if len(holdings) == len(deck.suits) and all(_is_plain(each, deck) for each in holdings):
        hand = Hand(holdings, deck)
        if len(hand) in ([deck.hand_size] if sizes is None else sizes):
            return hand
    return parse_hands([text], deck, sizes=sizes)[0]


def parse_holdings(texts: Sequence[str], deck: Deck) -> list[str]:
    """Read several players' cards in one suit. Small cards go out from the first player on."""
    return _deal_suit([_read_holding(text, deck) for text in texts], deck, "the suit")


def parse_hands(
    texts: Sequence[str | Hand], deck: Deck, *, sizes: Sequence[int] | None = None
) -> list[Hand]:
    """Read several hands of one deal. Small cards go out from the first hand on."""
    written = [_read_hand(text, deck) for text in texts]
    suits = [
        _deal_suit([hand[i] for hand in written], deck, str(suit))
        for i, suit in enumerate(deck.suits)
    ]
    hands = [Hand(holdings, deck) for holdings in zip(*suits, strict=True)]
    allowed = [deck.hand_size] if sizes is None else sizes
    for hand in hands:
        if len(hand) not in allowed:
            wanted = (
                f"{allowed[0]} to {allowed[-1]}"
                if isinstance(allowed, range)
                else " or ".join(map(str, allowed))
            )
            raise InputError(f"the hand {hand} has {len(hand)} cards, and it needs {wanted}")
    return hands


_SMALL = "X"
_SIGNS = "".join(suit.value for suit in Suit)
_SAME_SIGN = str.maketrans("♤♧♢♡❤—–−‒Х", "♠♣♦♥♥----X")
# Cyrillic ranks, the Latin look-alike of the jack, and the Cyrillic look-alike of the ace.
_TO_LATIN = str.maketrans("ТКДВBА", "AKQJJA")
_RUSSIAN_ONLY = frozenset("ТКДВB")
_ENGLISH_ONLY = frozenset("AАQJT")
# Т is the ace as well as clubs, so it is a suit only before a colon, or by _mark_clubs.
_SUIT_WORDS = {
    "♠": r"SPADES?|S|ПИК[ИА]?|П",
    "♣": r"CLUBS?|C|ТРЕФ[ЫА]?|КРЕСТ(?:И|ЕЙ)|ТР|Т(?=\s*:)",
    "♦": r"DIAMONDS?|D|БУБ(?:Н[ЫА]|ЕН|[ИЕ]Й?)?|Б",
    "♥": r"HEARTS?|H|ЧЕРВ(?:ЕЙ|[ИЫА])?|Ч",
}
_SUIT_WORD = re.compile("|".join(f"({word})" for word in _SUIT_WORDS.values()))
_SUIT_LAST = rf"([^\WSHDC]++)([SHDC{_SIGNS}])[\s,]*"


def _is_plain(holding: str, deck: Deck) -> bool:
    """Whether it is already as the library writes it, and so needs no reading."""
    return holding == "".join([rank for rank in deck.ranks if rank in holding])


def _tidy(text: object) -> str:
    """Upper case, one form of each sign, and none of the marks that pasting leaves behind."""
    if not isinstance(text, str):
        raise InputError(f"cards are written as text, such as 'AQT', not as {text!r}")
    plain = unicodedata.normalize("NFKC", text).upper().translate(_SAME_SIGN)
    # Bridge Base writes a suit as !S.
    plain = re.sub(r"!(?=[SHDC])", "", re.sub(r"\b(NONE|VOID)\b", "-", plain))
    return "".join(
        char for char in plain if unicodedata.category(char) != "Cf" and char not in "\ufe0e\ufe0f"
    ).strip()


def _mark_clubs(text: object) -> object:
    """Where Russian letters name the suits, tell the т of clubs from the Т of the ace.

    It is the small letter among capital ranks, or else suits and holdings are words by turns.
    """
    if not isinstance(text, str) or not re.search("(?i)[пбч]", text):
        return text
    text = re.sub(r"(?i)\bнет\b", "-", text)
    if re.fullmatch(r"\s*(?:[ТКДВх\d]++[птбч][\s,]*+)+", text):
        return text.translate(str.maketrans("птбч", "♠♣♦♥"))
    if ":" in text or "тр" in text.lower() or "т" not in text.lower():
        return text
    if re.search("[ТКДВ]", text) and not re.search("[кдвПБЧ]", text):
        return text.replace("т", "т:")
    words = text.split()
    if all(word.upper() in ("П", "Т", "Б", "Ч") for word in words[::2]):
        return " ".join(word if i % 2 else f"{word}:" for i, word in enumerate(words))
    if re.search(r"(?i)(?<!\w)[пбч](?![иуе])", text):
        raise InputError(f"a Т in {text!r} could be clubs or an ace: write т: for clubs")
    return text


def _with_signs(text: str) -> str:
    """Signs for the suits' letters or names, each in front of its cards."""
    if not _SUIT_WORD.match(text) and re.fullmatch(rf"(?:{_SUIT_LAST})+", text):
        text = re.sub(_SUIT_LAST, r"\2\1 ", text)
    if not _SUIT_WORD.match(text):
        return text
    return _SUIT_WORD.sub(lambda word: list(_SUIT_WORDS)[(word.lastindex or 0) - 1], text)


def _in_latin(text: str) -> str:
    """Spell every rank as one Latin letter or digit, unless the alphabets leave one in doubt."""
    russian = sorted(_RUSSIAN_ONLY.intersection(text))
    english = sorted(_ENGLISH_ONLY.intersection(text))
    if "T" in text and russian:
        raise InputError(
            f"the Latin 'T' beside the Russian rank {russian[0]!r} could be the ten or the ace: "
            "write 10 for the ten, and keep to one alphabet"
        )
    if "Т" in text and english:
        raise InputError(
            f"the Cyrillic 'Т' beside the English rank {english[0]!r} could be the ace or the "
            "ten: write A for the ace and 10 for the ten"
        )
    text = text.replace("10", "T")
    return (text.replace("0", "T") if russian else text).translate(_TO_LATIN)


def _ranks(text: str, deck: Deck) -> str:
    """The ranks and small cards in one written holding."""
    ranks = re.sub(r"(?<=\w)-(?=\w)", "", re.sub(r"[\s,]", "", text))
    if set(ranks) <= {"-"}:
        return ""
    for rank in ranks:
        if rank not in deck.ranks + _SMALL:
            raise InputError(
                f"unknown rank {rank!r} in {text.strip()!r}: "
                f"the ranks in {deck.game} are {' '.join(deck.ranks)}, and x for a small card"
            )
    return ranks


def _read_holding(text: str, deck: Deck) -> str:
    suit = rf"^(?:[{_SIGNS}]\s*:?|(?:{_SUIT_WORD.pattern})\s*:)"
    return _ranks(_in_latin(re.sub(suit, "", _tidy(text))), deck)


def _read_hand(hand: str | Hand, deck: Deck) -> list[str]:
    if isinstance(hand, Hand):
        if hand.deck != deck:
            raise InputError(f"{hand} is a {hand.deck.game} hand, not a {deck.game} hand")
        hand = str(hand)
    text = _in_latin(_with_signs(_tidy(_mark_clubs(hand))))
    signed = any(sign in text for sign in _SIGNS)
    parts = _split_at_signs(text, deck) if signed else text.split(".")
    if not signed and not parts[1:]:
        parts = _split_at_gaps(text)
    if len(parts) != len(deck.suits):
        raise InputError(
            f"a hand is four holdings joined by dots ({', '.join(map(str, deck.suits))}) "
            f"or led by suit signs or letters, and {hand!r} has {len(parts)}"
        )
    return [_ranks(part, deck) for part in parts]


def _split_at_gaps(text: str) -> list[str]:
    """Four holdings parted by spaces, dashes, commas, semicolons or slashes. A void is a dash."""
    for gap in (r"\s*[,;/]\s*", r"\s+-\s+", r"\s+", "-"):
        parts = re.split(gap, text)
        # Four single cards are more likely one holding.
        if len(parts) == 4 < len("".join(parts)):
            return parts
    return [text]


def _split_at_signs(text: str, deck: Deck) -> list[str]:
    before, *pieces = re.split(f"([{_SIGNS}])", text)
    if before.strip(" .,"):
        raise InputError(f"{before.strip()!r} has no suit: put each sign in front of its holding")
    found: dict[Suit, str] = {}
    one_by_one = all(len(re.findall(r"\w", holding)) == 1 for holding in pieces[1::2])
    for sign, holding in zip(pieces[::2], pieces[1::2], strict=True):
        suit = Suit(sign)
        ranks = re.sub(r"^\s*:|[\s.,;]+$", "", holding).strip()
        # Cards may be listed one by one, each with its sign.
        if suit in found and not one_by_one:
            raise InputError(f"the suit {suit} ({sign}) is given twice")
        found[suit] = found.get(suit, "") + ranks
    return [found.get(suit, "") for suit in deck.suits]


def _deal_suit(written: Sequence[str], deck: Deck, suit: str, taken: str = "") -> list[str]:
    """Refuse a card that is named twice, give each x a rank, and sort each holding."""
    named = "".join(written).replace(_SMALL, "") + taken
    for rank in deck.ranks:
        if named.count(rank) > 1:
            raise InputError(f"duplicate card: the {rank} of {suit} is given twice")
    left = [rank for rank in deck.ranks if rank not in named]
    total = sum(map(len, written)) + len(taken)
    if total > len(deck.ranks):
        raise InputError(f"{total} cards are given in {suit}, and a suit has {len(deck.ranks)}")
    dealt = [[left.pop() if rank == _SMALL else rank for rank in ranks] for ranks in written]
    return ["".join(sorted(ranks, key=deck.ranks.index)) for ranks in dealt]

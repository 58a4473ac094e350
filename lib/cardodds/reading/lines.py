"""Lines such as ``Seat 2: Ann Ash - 12,450,000 (62 bb)``: a label, a name and one amount."""

import re
from typing import NamedTuple

from cardodds.reading.numbers import AMOUNT, RELATIVE, SIGN, readings, size

SEAT = r"(?:seat|player|место|игрок)\s?#?\d+(?![\w.]\w|\w)"
RANK = r"#\s?\d+\b|\d+(?:st|nd|rd|th)\b(?: place)?|[1-9]\d*[.)=](?!\d)|[-*•](?=\s)"
_LABEL = re.compile(rf"(?i)(?:({SEAT}|\d+(?=:\D))|{RANK})(?:[\s.):,]|[-–—]\s)*")
_BARE_RANK = re.compile(r"(?m)^[| ]*(\d{1,6})[-–\t ,;|]+(?=\d*[^\W\d].*\b\d)")
_RELATIVE = re.compile(rf"(?<![\w.,])([\d.,]++(?i:{RELATIVE}))")
_REMARK = re.compile(rf"[(\[][^()\[\]]*[)\]]|{_RELATIVE.pattern}")
_BRACKETED = re.compile(r"[(\[]\s*(\W?\d[^()\[\]]*?)(\s*[)\]]|,\s)")
_WORD_END = re.compile(r"([^\W\d]\d++),")
_PUNCTUATION = " \t\xa0:=–—-,;|/…(["


class Split(NamedTuple):
    """``amounts`` has all that may be the one meant, and ``order`` says where it stood."""

    name: str
    amounts: list[str]
    order: str = ""


def split_line(text: str) -> Split:
    """Find whole amounts first, and take what is left for the name.

    >>> split_line("Seat 2: bo 44 (11815 in chips)")
    Split(name='bo 44', amounts=['11815 in chips'], order='label, brackets')
    >>> split_line("1. Ann (UK) - 12,450,000 (62 bb)")[:2], split_line("Ann 800 62").amounts
    (('Ann (UK)', ['12,450,000']), ['800', '62'])
    """
    if not (label := _LABEL.match(text)):
        return _unlabelled(text)
    name, amounts, order = _unlabelled(text[label.end() :])
    return Split(name or label[1] or "", amounts, f"label, {order}" if name and order else order)


def _unlabelled(text: str) -> Split:
    # A comma after a word that ends in a digit is no part of a number.
    bare = _REMARK.sub(lambda remark: " " * len(remark[0]), _WORD_END.sub(r"\1;", text))
    found = list(AMOUNT.finditer(bare))
    inside = [remark for remark in _BRACKETED.finditer(text) if readings(remark[1])]
    if (chips := [m for m in inside if re.search("(?i)chips|фишек", m[1])]) or not found:
        meant = chips or inside or list(_RELATIVE.finditer(text))
        name = _name(text[: meant[0].start() if meant else None])
        return Split(name, [m[1] for m in meant], "brackets" if inside else "")
    last = found.pop()
    amounts = [m[0] for m in found if not _in_name(bare[m.start() :], last[0])] + [last[0]]
    # What stands outside the brackets may be a bounty or part of the name, unless it is far larger.
    rivals = (m[1] for m in inside if not (SIGN.search(m[1]) and SIGN.search(last[0])))
    amounts += [r for r in rivals if (1 if SIGN.search(r) else 10) * size(r) > size(last[0])]
    before, after = text[: last.start()], text[last.end() : len(bare.rstrip())]
    if not after.strip(_PUNCTUATION + "."):
        return Split(_name(before), [] if re.search(r":\s\d", before) else amounts, "last")
    # A word on each side may change the amount, and the M of "12 M Smith" may be an initial.
    unclear = _name(before) or re.search(r"\s\w$", last[0])
    return Split(_name(text), []) if unclear else Split(_name(after), amounts, "first")


def _in_name(rest: str, stack: str) -> bool:
    """A name keeps digits before a colon, and a few before a word, a dash or a longer amount."""
    few = re.match(r"\d{1,3}\s", rest)
    kept = re.match(r"[^:=]*[:=]\s|0\d+\s|\d\d? ([^\W\d]|[-–] \d\d)", rest)
    return bool(kept or (few and len(few[0]) <= len(stack)))


def _name(text: str) -> str:
    return " ".join(text.rstrip(_PUNCTUATION).split("...")[0].lstrip(" \t:,;|–—-").split())


def cell_amount(cell: str) -> str:
    """A cell without its remarks if that leaves the one amount, and otherwise nothing."""
    if readings(cell):
        return cell
    bare = _REMARK.sub("", cell[:1000]).strip()
    return bare if readings(bare) and _unlabelled(cell[:1000]).amounts == [bare] else ""


def marked_ranks(text: str) -> str:
    """Mark bare numbers that lead most lines, if none is larger than a seat or a rank."""
    ranks, lines = list(map(int, _BARE_RANK.findall(text))), len(re.findall(r"\d.*", text))
    ranked = len(ranks) > max(1, lines // 2 - 2) and max(ranks) <= max(lines, 10)
    return _BARE_RANK.sub(r"#\1 ", text) if ranked else text

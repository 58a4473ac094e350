"""Lines such as ``Seat 2: Ann Ash - 12,450,000 (62 bb)``: a label, a name and one amount."""

import re

from cardodds.reading.numbers import AMOUNT, RELATIVE, SIGN, readings, size

SEAT = r"(?:seat|player|место|игрок)\s?#?\d+(?![\w.]\w|\w)"
RANK = r"#\s?\d+\b|\d+(?:st|nd|rd|th)\b(?: place)?|[1-9]\d*[.)=](?!\d)|[-*•](?=\s)"
_LABEL = re.compile(rf"(?i)(?:({SEAT}|\d+(?=:\D))|{RANK})(?:[\s.):,]|[-–—]\s)*")
_BARE_RANK = re.compile(r"(?m)^[| ]*(\d{1,6})[-–\t ,;|]+(?=\d*[^\W\d].*\b\d)")
_RELATIVE = re.compile(rf"(?<![\w.,])([\d.,]++(?i:{RELATIVE}))")
_REMARK = re.compile(rf"[(\[][^()\[\]]*[)\]]|{_RELATIVE.pattern}")
_BRACKETED = re.compile(r"(?i)[(\[]\s*(\W?\d[^()\[\]]*?)(\sin\schips|\s*[)\]]|,\s)")
_WORD_END = re.compile(r"([^\W\d]\d++),")
_PUNCTUATION = " \t\xa0:=–—-,;|/…(["


def split_line(text: str) -> tuple[str, list[str]]:
    """The name, and every amount that may be the one meant.

    >>> split_line("Seat 2: bo 44 (11815 in chips)"), split_line("Ann 800 62")[1]
    (('bo 44', ['11815']), ['800', '62'])
    >>> split_line("1. Ann (UK) - 12,450,000 (62 bb)")
    ('Ann (UK)', ['12,450,000'])
    """
    label = _LABEL.match(text)
    rest, seat = (text[label.end() :], label[1] or "") if label else (text, "")
    # A comma after a word that ends in a digit is no part of a number.
    bare = _REMARK.sub(lambda remark: " " * len(remark[0]), _WORD_END.sub(r"\1;", rest))
    found = list(AMOUNT.finditer(bare))
    inside = [remark for remark in _BRACKETED.finditer(rest) if readings(remark[1])]
    if (chips := [remark for remark in inside if "chips" in remark[0].lower()]) or not found:
        meant = chips or inside or list(_RELATIVE.finditer(rest))
        return _name(rest[: meant[0].start() if meant else None]) or seat, [m[1] for m in meant]
    last = found.pop()
    amounts = [m[0] for m in found if not _in_name(bare[m.start() :], last[0])] + [last[0]]
    # What stands outside the brackets may be a bounty or part of the name, unless it is far larger.
    amounts += [m[1] for m in inside if not SIGN.search(m[1]) and 10 * size(m[1]) > size(last[0])]
    before, after = rest[: last.start()], rest[last.end() : len(bare.rstrip())]
    if not after.strip(_PUNCTUATION + "."):
        return _name(before) or seat, [] if re.search(r":\s\d", before) else amounts
    # A word on each side may change the amount, and the M of "12 M Smith" may be an initial.
    unclear = _name(before) or re.search(r"\s\w$", last[0])
    return (_name(rest), []) if unclear else (_name(after), amounts)


def _in_name(rest: str, stack: str) -> bool:
    """A name keeps digits before a colon, and a few before a word, a dash or a longer amount."""
    few = re.match(r"\d{1,3}\s", rest)
    kept = re.match(r"[^:]*:\s|0\d+\s|\d\d? ([^\W\d]|[-–] \d\d)", rest)
    return bool(kept or (few and len(few[0]) <= len(stack)))


def _name(text: str) -> str:
    return " ".join(text.rstrip(_PUNCTUATION).split("...")[0].lstrip(" \t:,;|–—-").split())


def cell_amount(cell: str) -> str:
    """A cell without its remarks if that leaves a number, and otherwise nothing."""
    bare = cell if readings(cell) else _REMARK.sub("", cell).strip()
    return bare if readings(bare) else ""


def marked_ranks(text: str) -> str:
    """Mark bare numbers that lead most lines, if none is larger than a seat or a rank."""
    ranks, lines = list(map(int, _BARE_RANK.findall(text))), len(re.findall(r"\d.*", text))
    ranked = len(ranks) > max(1, lines // 2 - 2) and max(ranks) <= max(lines, 10)
    return _BARE_RANK.sub(r"#\1 ", text) if ranked else text

"""Who is in the class, and the key from which each student's sheet is dealt."""

import hashlib
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from cardodds.errors import InputError, LimitError, whole_number
from cardodds.teaching.columns import Person

MAX_STUDENTS = 5_000
MAX_NAME = 200
MAX_BYTES = 20_000_000


@dataclass(frozen=True)
class Student:
    """``key`` seeds the sheet, and is the same however the name is capitalised or spaced.

    ``id`` is the student number in a class list, as text. ``tag`` is the number or address that
    tells the student from a namesake, and is empty if there is none.
    """

    name: str
    key: str
    file: str
    id: str | None = None
    email: str = ""
    login: str = ""
    canvas_id: str = ""
    tag: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.tag})" if self.tag else self.name


def numbered(count: int) -> list[Student]:
    """Students 1 to ``count``.

    >>> [(student.name, student.file) for student in numbered(1)]
    [('Student 1', 'sheet-0001.html')]
    """
    _check_size(whole_number("the number of students", count, least=1))
    return [
        Student(f"Student {n}", f"student {n}", f"sheet-{n:04}.html") for n in range(1, count + 1)
    ]


def named(name: str) -> Student:
    """The file's name ends in a hash, which keeps apart names that differ only in punctuation.

    >>> named("Ann O'Neil").file[:-14]
    'sheet-ann-o-neil'
    """
    key = name_key(name)
    words = "-".join(re.findall(r"[^\W_]+", storable(key)))[:40].rstrip("-")
    digest = hashlib.sha256(key.encode()).hexdigest()[:8]
    file = "-".join(filter(None, ["sheet", words, digest])) + ".html"
    return Student(_tidy(name), key, file)


def enrol(people: Mapping[int, Person]) -> list[Student]:
    """The students on these lines of a file.

    A key is made from the shortest of three texts that no classmate shares: the name without a
    column's patronymic, the whole name, and the name with the student's number or address.
    """
    _check_size(len(people))
    short = Counter(name_key(person.short_name or person.name) for person in people.values())
    whole = Counter(name_key(person.name) for person in people.values())
    lines: dict[str, int] = {}
    students = []
    for line, person in people.items():
        number = person.id or person.canvas_id
        tag = (number or person.email or person.login) if whole[name_key(person.name)] > 1 else ""
        seeding = person.short_name or person.name
        if short[name_key(seeding)] > 1:
            seeding = f"{person.name} {plain_number(tag)}"
        student = replace(
            named(person.sheet or seeding),
            name=_tidy(person.name),
            id=_without_point(number) or None,
            email=person.email,
            login=person.login,
            canvas_id=person.canvas_id,
            tag=tag,
        )
        if student.key in lines:
            raise InputError(
                f"lines {lines[student.key]} and {line} both have {student.name!r}: remove one, or "
                "give each a different number or address, under 'Student ID' or 'Email'"
            )
        lines[student.key] = line
        students.append(student)
    return students


def storable(text: str) -> str:
    """Without the letters that this system cannot put in the name of a file."""
    encoding = sys.getfilesystemencoding()
    return text.encode(encoding, "ignore").decode(encoding)


def name_key(name: str) -> str:
    visible = "".join(char for char in name if unicodedata.category(char) != "Cf")
    return unicodedata.normalize("NFKC", _tidy(visible).casefold()).replace("’", "'")


def plain_number(number: str) -> str:
    """A spreadsheet drops the zeros in front of a number."""
    return number.casefold().replace(" ", "").lstrip("0")


def same_number(number: str) -> str:
    """What two spellings of one student number share. A sheet's key keeps the point."""
    return plain_number(_without_point(number))


def _without_point(number: str) -> str:
    """pandas writes 1001 as 1001.0 if its column has an empty cell."""
    return re.sub(r"^(\d+)\.0$", r"\1", number)


def _check_size(count: int) -> None:
    if count > MAX_STUDENTS:
        raise LimitError(
            f"a class stops at {MAX_STUDENTS:,} students, and this one has {count:,}: "
            "divide it into groups"
        )


def _tidy(text: str) -> str:
    """Single spaces, composed letters, and no control characters or marks left by pasting."""
    plain = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", re.sub("[\ufeff\u200b]", "", text))
    return " ".join(unicodedata.normalize("NFC", plain).split())

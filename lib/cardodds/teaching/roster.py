"""Who is in the class: numbered students, or a list of names as somebody saved it."""

import hashlib
import re
import sys
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from cardodds.errors import InputError, LimitError, whole_number
from cardodds.reading import Warn, ignore, located
from cardodds.reading.files import AUTO, read_text
from cardodds.reading.tables import MAX_PREAMBLE, check_length
from cardodds.teaching.classlist import find_students

MAX_STUDENTS = 2_000
MAX_NAME = 200
MAX_BYTES = 5_000_000


@dataclass(frozen=True)
class Student:
    """``key`` seeds the sheet, and is the same however the name is capitalised or spaced.

    ``id`` is the student number in a class list, as text, and has no part in the sheet.
    """

    name: str
    key: str
    file: str
    id: str | None = None


def numbered(count: int) -> list[Student]:
    """Students 1 to ``count``.

    >>> numbered(2)[-1]
    Student(name='Student 2', key='student 2', file='sheet-0002.html', id=None)
    """
    _check_size(whole_number("the number of students", count, least=1))
    return [
        Student(f"Student {n}", f"student {n}", f"sheet-{n:04}.html") for n in range(1, count + 1)
    ]


def named(name: str, *, id: str | None = None) -> Student:
    """The file's name ends in a hash, which keeps apart names that differ only in punctuation.

    >>> named("Ann O'Neil").file[:-14]
    'sheet-ann-o-neil'
    """
    visible = "".join(char for char in name if unicodedata.category(char) != "Cf")
    key = unicodedata.normalize("NFKC", _tidy(visible).casefold()).replace("’", "'")
    encoding = sys.getfilesystemencoding()
    storable = key.encode(encoding, "ignore").decode(encoding)
    words = "-".join(re.findall(r"[^\W_]+", storable))[:40].rstrip("-")
    digest = hashlib.sha256(key.encode()).hexdigest()[:8]
    file = "-".join(filter(None, ["sheet", words, digest])) + ".html"
    return Student(_tidy(name), key, file, id)


def read_class(
    path: Path,
    *,
    encoding: str = AUTO,
    name_column: str | None = None,
    id_column: str | None = None,
    warn: Warn = ignore,
) -> list[Student]:
    """Read one name a line, or a table with a heading over the names."""
    text = read_text(path, most=MAX_BYTES, encoding=encoding, warn=warn)
    too_many = f"sheets stop at {MAX_STUDENTS:,} students, and {path} is longer: set them in groups"
    check_length(text, 2 * MAX_STUDENTS + MAX_PREAMBLE, too_many)
    with located(path, warn) as said:
        found = find_students(text, name_column, id_column, said)
    if not found:
        raise InputError(f"{path} holds no names: give one name a line")
    _check_size(len(found))
    lines: dict[str, int] = {}
    students = []
    for line, name, number in found:
        if not name:
            raise InputError(f"{path}, line {line}: the name is missing")
        if len(name) > MAX_NAME:
            raise LimitError(f"{path}, line {line}: a name stops at {MAX_NAME} characters")
        student = named(name, id=number or None)
        if student.key in lines:
            raise InputError(
                f"{path} has {name!r} on lines {lines[student.key]} and {line}: "
                "add an initial or a number to one, or they would get the same sheet"
            )
        lines[student.key] = line
        students.append(student)
    return students


def _check_size(count: int) -> None:
    if count > MAX_STUDENTS:
        raise LimitError(
            f"sheets stop at {MAX_STUDENTS:,} students, and this class has {count:,}: "
            "set them in groups"
        )


def _tidy(text: str) -> str:
    """Single spaces, composed letters, and no control characters or marks left by pasting."""
    plain = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", re.sub("[\ufeff\u200b]", "", text))
    return " ".join(unicodedata.normalize("NFC", plain).split())

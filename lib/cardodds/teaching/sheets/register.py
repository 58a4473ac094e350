"""Finding whose row this is: by number, address or login, and only then by name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from cardodds.errors import InputError
from cardodds.teaching.columns import Person
from cardodds.teaching.roster import MAX_NAME, Student, enrol, name_key, same_number

ROUNDED_NUMBER = re.compile(r"(?i)\d[.,]?\d*e\+\d+")

_PATRONYMIC = re.compile(r"\w+(ич|вна|чна|ich|vna|chna)")
_NO_LIST = "there is no class list: give --sheets or --names"

Clue = tuple[str, str]


class Register:
    """A class, indexed by all that a row may say of a student.

    A class that is not ``listed`` was taken from the rows themselves, whose names are as they are.
    """

    def __init__(self, students: Sequence[Student], *, listed: bool = True) -> None:
        self.students, self.listed = students, listed
        self._index: dict[Clue, list[Student]] = defaultdict(list)
        for student in students:
            person = Person(student.name, "", student.id or "", student.email, student.login)
            clues = [
                *_handles(person._replace(canvas_id=student.canvas_id)),
                ("key", student.key),
                ("name", name_key(student.name)),
                ("words", " ".join(_words(student.name))),
                *(("shortened", words) for words in _without_a_patronymic(student.name)),
            ]
            for clue in set(clues):
                self._index[clue].append(student)

    @classmethod
    def of_rows(cls, people: Mapping[int, Person]) -> "Register":
        """The class that the rows make up. Namesakes are in it only if their numbers differ."""
        by_name: dict[str, dict[int, Person]] = defaultdict(dict)
        for line, person in people.items():
            if name_key(person.name) and len(person.name) <= MAX_NAME:
                by_name[person.sheet or name_key(person.name)][line] = person
        distinct: dict[int, Person] = {}
        for rows in by_name.values():
            numbered = {same_number(p.id or p.canvas_id): line for line, p in rows.items()}
            numbered.pop("", None)
            addresses = {(p.email or p.login).casefold() for p in rows.values()} - {""}
            if numbered or len(addresses) < 2:
                distinct |= {line: rows[line] for line in numbered.values() or [max(rows)]}
        return cls(enrol(distinct), listed=False)

    def find(self, person: Person) -> Student:
        """The one student who fits all that is recognised of the person, or an InputError."""
        if len(person.name) > MAX_NAME:
            raise InputError(f"a name stops at {MAX_NAME} characters")
        if by_sheet := self._index.get(("key", name_key(person.sheet))):
            return by_sheet[0]
        clues = [(clue[0], self._index[clue]) for clue in _handles(person) if clue in self._index]
        if by_name := self._by_name(person):
            clues.append(("name", by_name))
        if not clues or not (self.listed or by_name):
            unlisted = "it has no name, or one that several addresses share, and " + _NO_LIST
            raise InputError("it fits nobody in the class list" if self.listed else unlisted)
        fitting = min((students for _, students in clues), key=len)
        fitting = [each for each in fitting if all(each in students for _, students in clues)]
        if len(fitting) > 1 and person.email:
            # A class list often has only the login, with which the address begins.
            mailbox = person.email.casefold().partition("@")[0]
            fitting = [each for each in fitting if each.login.casefold() == mailbox] or fitting
        if len(fitting) > 1:
            raise InputError("it fits several students: add the student's number or address")
        if not fitting:
            owners = (f"its {kind} is that of {students[0].label}" for kind, students in clues)
            raise InputError(", and ".join(owners))
        return fitting[0]

    def knows_name(self, person: Person, student: Student) -> bool:
        """Whether the name given, if any, is the student's or a part of it."""
        is_part = {*_words(person.name)} <= {*_words(student.name)}
        return is_part or student in self._by_name(person)

    def _by_name(self, person: Person) -> list[Student]:
        key, words = name_key(person.name), " ".join(_words(person.name))
        clues = [("name", key)]
        if self.listed:
            # In a numbered class, "3" alone is Student 3.
            clues += [("key", f"student {same_number(key or person.id)}")]
            clues += [("words", words), ("shortened", words)]
            clues += [("words", short) for short in _without_a_patronymic(person.name)]
        return next((self._index[clue] for clue in clues if clue[1] and clue in self._index), [])


def _handles(person: Person) -> Iterator[Clue]:
    number = "" if ROUNDED_NUMBER.fullmatch(person.id) else same_number(person.id)
    handles = {
        "student number": number,
        "Canvas ID": person.canvas_id,
        "address": person.email.casefold(),
        "login": person.login.casefold(),
    }
    return ((kind, handle) for kind, handle in handles.items() if handle)


def _words(name: str) -> list[str]:
    """The same for "Lée, Ann" as for "Ann Lee", and for ё as for е."""
    letters = unicodedata.normalize("NFKD", name_key(name))
    bare = "".join(char for char in letters if not unicodedata.combining(char))
    return sorted(re.findall(r"[^\W_]+", bare))


def _without_a_patronymic(name: str) -> list[str]:
    words = _words(name)
    places = [i for i, word in enumerate(words) if len(words) > 2 and _PATRONYMIC.fullmatch(word)]
    return [" ".join(words[:i] + words[i + 1 :]) for i in places]

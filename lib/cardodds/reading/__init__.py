"""Reading what people type, paste and save: rightly, or not at all.

A refusal names the line, the cause and a remedy. A guess goes to the caller's ``warn``.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cardodds.errors import InputError

Warn = Callable[[str], None]


def ignore(message: str) -> None:
    """The ``warn`` of a caller that checks the result in some other way."""


@contextmanager
def located(source: object, warn: Warn = ignore) -> Iterator[Warn]:
    """Start each error and warning with the file that it is about, if there is one."""
    start = f"{source}, " if source else ""
    try:
        yield lambda doubt: warn(start + doubt)
    except InputError as error:
        raise type(error)(f"{start}{error}") from None

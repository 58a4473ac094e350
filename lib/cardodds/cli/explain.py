"""``cardodds explain``: from an id or a printed number to its verdict and its code."""

from typing import Annotated

import typer

from cardodds import ledger
from cardodds.cli.ledger_output import as_document, print_entry
from cardodds.cli.output import JsonFlag, joined, print_json

CHECK_FAILED = 1


def command(
    query: Annotated[
        list[str],
        typer.Argument(metavar="ID-OR-NUMBER", help="An id, its start, or a number as printed."),
    ],
    as_json: JsonFlag = False,
) -> None:
    """Show where a number or claim stands, what it should be, and the code that recomputes it.

    Example: cardodds explain 2,72
    """
    entries = ledger.find(joined(query))
    if as_json:
        print_json({"entries": list(map(as_document, entries))})
    else:
        if entries[1:]:
            print(f"{len(entries)} entries match.")
        for entry in entries:
            print(end="\n" * (len(entries) > 1))
            print_entry(entry)
    if any(entry.failure for entry in entries):
        raise typer.Exit(CHECK_FAILED)

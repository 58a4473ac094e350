"""Give each ledger entry in a table an anchor and a link to its code."""

import re
from html import escape
from typing import Any

from sphinx.application import Sphinx

from cardodds.ledger import Entry, entry
from cardodds.ledger.audit import select

from . import addresses

TABLE = re.compile(
    r'(<div class="odds-table [^>]*>)(.*?</table></div>.*?)</div>', re.S
)
CELL = re.compile(
    r'(<td class="[^"]*") data-entry="([^"]*)">(.*?)</td>', re.S
)


def link_tables(
    app: Sphinx, page: str, _: str, context: dict[str, Any], *__: object
) -> None:
    if "body" in context:
        context["body"] = TABLE.sub(Linker(page).table, context["body"])


class Linker:
    """The tables of one page. An id's anchor is where it is first shown."""

    def __init__(self, page: str) -> None:
        self.page = page
        self.root = addresses.to_root(page)
        self.anchored: set[str] = set()

    def table(self, found: re.Match[str]) -> str:
        opening, content = found.groups()
        shown = [entry(cell[2]) for cell in CELL.finditer(content)]
        if not shown:
            return found[0]
        marks = "".join(
            f'<span class="odds-anchor" id="{name}"></span>'
            for item in shown
            for name in beginnings(item)
            if self.claim(name)
        )
        by_rows = all(self.is_verdict(c) for c in CELL.finditer(content))
        links = "" if by_rows else self.links(shown)
        if by_rows:
            opening = opening.replace("-table ", "-table odds-entries ")
        return (
            f"{opening}{marks}{CELL.sub(self.cell, content)}{links}</div>"
        )

    def claim(self, name: str) -> bool:
        free = name not in self.anchored
        self.anchored.add(name)
        return free

    def is_verdict(self, cell: re.Match[str]) -> bool:
        """Whether the cell ends a row on one entry, or is one of a grid."""
        text = re.sub("<[^>]*>", "", cell[3])
        return text.startswith(entry(cell[2]).verdict)

    def cell(self, found: re.Match[str]) -> str:
        opening, name, content = found.groups()
        item = entry(name)
        if self.is_verdict(found):
            content += "<br>" + self.link(item, "code")
            if self.page == addresses.LEDGER:
                content += f' <a class="odds-code" href="#{name}">link</a>'
        facts = {
            "entry": name,
            "source": item.source,
            "verdict": item.verdict,
            "disagrees": str(item.verdict.disagrees).lower(),
        }
        data = "".join(f' data-{k}="{escape(v)}"' for k, v in facts.items())
        anchor = f' id="{name}"' if self.claim(name) else ""
        return f"{opening}{data}{anchor}>{content}</td>"

    def link(self, item: Entry, text: str) -> str:
        address = self.root + addresses.code(item.code)
        return (
            f'<a class="odds-code" href="{address}" '
            f'title="{item.code}">{text}</a>'
        )

    def links(self, shown: list[Entry]) -> str:
        files = {e.code.partition(":")[0]: e for e in reversed(shown)}
        code = ", ".join(
            self.link(item, item.code.rpartition("/")[2])
            for item in files.values()
        )
        ledger = self.root + addresses.in_ledger(shown[0])
        return (
            f'<p class="odds-note odds-links">Recomputed by {code}. '
            f'<a href="{ledger}">In the ledger</a>.'
            f"{self.downloads(shown)}</p>"
        )

    def downloads(self, shown: list[Entry]) -> str:
        """Links to the sources' tables, named if there are several."""
        files = addresses.csv_files(shown)
        if len(files) < 2:
            return "".join(
                f" {self.download(file, 'Download as CSV')}."
                for file in files.values()
            )
        links = (self.download(file, name) for name, file in files.items())
        return f" Download as CSV: {'; '.join(links)}."

    def download(self, file: str, text: str) -> str:
        return f'<a href="{self.root}{file}" download>{escape(text)}</a>'


def beginnings(item: Entry) -> list[str]:
    """``a.b`` and ``a.b.c`` for ``a.b.c.d``, unless they are entries."""
    parts = item.id.split(".")
    starts = (".".join(parts[:end]) for end in range(2, len(parts)))
    return [name for name in starts if select(name)[0].id != name]

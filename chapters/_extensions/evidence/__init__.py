"""From a number to its evidence and its code. See docs/chapters.md.

Notebooks store only ledger ids. Files and lines are looked up here, when
the book is built, so an edit to the library leaves no stale link.
"""

from sphinx.application import Sphinx

from cardodds.ledger.audit import select
from cardodds.ledger.sources import SOURCES

from . import anchors, code_pages, downloads, roles, search


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_role("entry", roles.EvidenceRole())
    app.add_role("entry-code", roles.CodeRole())
    app.connect("html-page-context", anchors.link_tables)
    app.connect("html-page-context", search.mark_blocks, priority=600)
    app.connect("env-before-read-docs", write_code_pages, priority=600)
    app.connect("env-updated", compute_ledger)
    app.connect("build-finished", write_files)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def write_code_pages(app: Sphinx, *_: object) -> None:
    """While the first chapters run, and Sphinx has nothing to read."""
    draft = getattr(app.config, "draft_pages", None)
    if not draft and app.builder.format == "html":
        code_pages.write(app)


def compute_ledger(app: Sphinx, _: object) -> None:
    """Once, before the processes that write pages each do it again."""
    if not getattr(app.config, "draft_pages", None):
        select(*(source.prefix for source in SOURCES))


def write_files(app: Sphinx, error: Exception | None) -> None:
    draft = getattr(app.config, "draft_pages", None)
    if not error and not draft and app.builder.format == "html":
        downloads.write(app)
        search.write_index(app)

"""From a number to its evidence and its code. See docs/chapters.md.

Notebooks store only ledger ids. Files and lines are looked up here, when
the book is built, so an edit to the library leaves no stale link.
"""

from sphinx.application import Sphinx

from . import anchors, code_pages, downloads, roles, search


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_role("entry", roles.EvidenceRole())
    app.add_role("entry-code", roles.CodeRole())
    app.connect("html-page-context", anchors.link_tables)
    app.connect("html-page-context", search.mark_blocks, priority=600)
    app.connect("env-before-read-docs", write_files, priority=600)
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def write_files(app: Sphinx, *_: object) -> None:
    """While the first chapters run, and Sphinx has nothing to read."""
    draft = getattr(app.config, "draft_pages", None)
    if not draft and app.builder.format == "html":
        code_pages.write(app)
        # This computes the ledger, for the page writers to inherit.
        downloads.write(app)


def write_index(app: Sphinx, error: Exception | None) -> None:
    draft = getattr(app.config, "draft_pages", None)
    if not error and not draft and app.builder.format == "html":
        search.write_index(app)

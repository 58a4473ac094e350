"""The papers and the marking scheme, as printable pages that need no other file."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_lowercase

from jinja2 import Environment, PackageLoader, StrictUndefined

from cardodds.teaching.exam.papers import Paper
from cardodds.teaching.sheets.folders import sole_use
from cardodds.teaching.sheets.saving import WouldReplace, Written, first_name, write_changed

# What goes to students has a folder to itself, so that it can be printed whole.
PAPERS, SCHEME = "papers", "marking-scheme.html"
EARLIER = "earlier-papers"

_PAGES = Environment(
    loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, undefined=StrictUndefined
)
_PAGES.globals["LETTERS"] = ascii_lowercase


def paper_file(paper: Paper, folder: Path) -> Path:
    return folder / PAPERS / f"version-{paper.version}.html"


def write_exam(
    papers: Sequence[Paper], folder: Path, *, title: str, minutes: int, seed: int, overwrite: bool
) -> Written:
    """Write every file or none. Only the scheme has the seed, from which it could be made again.

    Papers of further versions, left by an earlier run, are moved aside: they may have been edited.
    """

    def page(template: str, **values: object) -> bytes:
        return _PAGES.get_template(template).render(values, title=title).encode(errors="replace")

    files = {paper_file(p, folder): page("paper.html", paper=p, minutes=minutes) for p in papers}
    files[folder / SCHEME] = page("scheme.html", papers=papers, seed=seed)
    with sole_use(folder):
        extra = sorted({*(folder / PAPERS).glob("version-[A-Z].html")} - {*files})
        aside = {first_name(folder / EARLIER / path.name): path.read_bytes() for path in extra}
        if extra and not overwrite:
            raise WouldReplace(f"{extra[0]} is not of this exam, so nothing was written")
        replaced = write_changed(folder, aside | files, overwrite=overwrite, spare=(), gone=extra)
    others = sorted({*(folder / PAPERS).glob("version-*.html")} - {*files})
    return Written(None, replaced, others, moved=tuple(aside))

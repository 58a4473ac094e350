"""Print the site's pages, the title page and the contents from Chromium."""

from dataclasses import dataclass
from html import escape
from io import BytesIO
from itertools import groupby
from pathlib import Path

from playwright.sync_api import Page, Request
from pypdf import PdfReader

STYLE = Path(__file__).with_name("print.css")
LAYOUT = Path(__file__).with_name("layout.js")
# A4 less the side margins of print.css, in CSS pixels, so that what is measured is what is printed.
TEXT_WIDTH = 642
# Links within the book carry this address until the binding turns them into page references.
INTERNAL = "https://book.invalid/"


class PrintError(Exception):
    """The book cannot be printed properly; the message says why."""


@dataclass(frozen=True)
class Chapter:
    name: str
    part: str
    title: str
    sections: list[tuple[str, str]]  # anchor and heading
    first: int  # the number printed on its first page
    pdf: PdfReader


def open_chapter(page: Page, site: Path, name: str) -> None:
    missing: list[str] = []

    def note(request: Request) -> None:
        missing.append(f"cannot load {request.url}")

    _as_paper(page)
    page.on("requestfailed", note)
    page.goto((site / f"{name}.html").as_uri())
    page.remove_listener("requestfailed", note)
    _refuse(name, missing)


def print_chapter(page: Page, site: Path, name: str, *, part: str, first: int) -> Chapter:
    """Print the chapter that is open in ``page``, which is of no further use on a screen."""
    page.evaluate(LAYOUT.read_text("utf-8") + "\nputAway()")
    _as_paper(page)
    places = {"site": f"{site.as_uri()}/", "internal": INTERNAL}
    found = page.evaluate(
        "job => layOut(job)", places | {"style": STYLE.read_text("utf-8"), "first": first}
    )
    _refuse(name, found["faults"])
    return Chapter(name, part, found["title"], found["sections"], first, _print(page))


def print_front(page: Page, chapters: list[Chapter], *, title: str, author: str) -> PdfReader:
    lines = [
        '<!doctype html><html lang="en" class="front"><header><p>♠ <b>♥ ♦</b> ♣</p>',
        f"<h1>{escape(title)}</h1><p>By {escape(author)}</p></header><h2>Contents</h2>",
    ]
    for part, members in groupby(chapters, lambda chapter: chapter.part):
        lines.append(f"<section><h3>{escape(part)}</h3>")
        lines += (
            f'<a href="{INTERNAL}{chapter.name}.html">'
            f"{escape(chapter.title)}<i></i>{chapter.first}</a>"
            for chapter in members
        )
        lines.append("</section>")
    page.goto("about:blank")
    _as_paper(page)
    page.set_content("".join(lines))
    page.add_style_tag(path=STYLE)
    page.add_style_tag(
        content="@page { @bottom-center { content: counter(page, lower-roman) } }"
        "@page :first { @bottom-center { content: none } }"
    )
    return _print(page)


def _as_paper(page: Page) -> None:
    page.set_default_timeout(120_000)
    page.emulate_media(media="print", color_scheme="light")
    page.set_viewport_size({"width": TEXT_WIDTH, "height": 960})


def _refuse(name: str, faults: list[str]) -> None:
    if faults:
        raise PrintError(f"{name}: {'; '.join(faults[:5])}")


def _print(page: Page) -> PdfReader:
    return PdfReader(BytesIO(page.pdf(prefer_css_page_size=True, print_background=True)))

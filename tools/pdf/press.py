"""The book's chapters in order, each numbered on from the last."""

from pathlib import Path

import yaml
from playwright.sync_api import Page
from pypdf import PdfWriter

from tools.pdf.binding import bind
from tools.pdf.printing import Chapter, PrintError, open_chapter, print_chapter, print_front


class Press:
    def __init__(self, site: Path, source: Path) -> None:
        toc = yaml.safe_load((source / "_toc.yml").read_bytes())
        self.parts = {toc["root"]: ""} | {
            page["file"]: part["caption"]
            for part in toc.get("parts", [])
            for page in part["chapters"]
        }
        for name in self.parts:
            if not (site / f"{name}.html").is_file():
                raise PrintError(f"{site} has no {name}.html: run `make book` first")
        self.site, self.about = site, yaml.safe_load((source / "_config.yml").read_bytes())
        self.chapters: list[Chapter] = []

    @property
    def waiting(self) -> list[str]:
        return list(self.parts)[len(self.chapters) :]

    def take(self, page: Page, name: str) -> Chapter:
        """Print the chapter that is open in ``page``, and keep it if its turn has come."""
        first = 1 + sum(len(chapter.pdf.pages) for chapter in self.chapters)
        chapter = print_chapter(page, self.site, name, part=self.parts[name], first=first)
        if self.waiting[:1] == [name]:
            self.chapters.append(chapter)
        return chapter

    def finish(self, page: Page) -> PdfWriter:
        """Open and print the chapters that are left, and bind them all."""
        for name in self.waiting:
            open_chapter(page, self.site, name)
            self.take(page, name)
        title, author = self.about["title"], self.about["author"]
        book = bind(print_front(page, self.chapters, title=title, author=author), self.chapters)
        book.add_metadata({"/Title": title, "/Author": author})
        return book

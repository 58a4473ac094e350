"""Print the built site as one book: python -m tools.pdf SITE OUT.pdf"""

import argparse
import shutil
import sys
from io import BytesIO
from pathlib import Path

from playwright.sync_api import Error as BrowserError
from playwright.sync_api import sync_playwright
from pypdf import PdfWriter

from cardodds.resources import write_whole
from tools.chromium import FLAGS, NAMES
from tools.pdf.press import Press
from tools.pdf.printing import PrintError

# The first release that prints page numbers from a style sheet.
OLDEST_CHROMIUM = 131


def find_chromium() -> str:
    for name in NAMES:
        if path := shutil.which(name):
            return path
    raise PrintError("Chromium is not installed: install it, or set CHROMIUM to its path")


def make_book(site: Path, source: Path) -> PdfWriter:
    press = Press(site, source)
    chromium = find_chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        if int(browser.version.split(".")[0]) < OLDEST_CHROMIUM:
            raise PrintError(f"Chromium {OLDEST_CHROMIUM} or later is needed: {browser.version}")
        return press.finish(browser.new_page(offline=True))


def save(book: PdfWriter, out: Path) -> None:
    content = BytesIO()
    book.write(content)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, content.getvalue())


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the built site as one book.")
    parser.add_argument("site", type=Path, help="the folder that `make book` writes")
    parser.add_argument("out", type=Path, help="the PDF file to write")
    parser.add_argument(
        "--source",
        type=Path,
        default=Path(__file__).parents[2],
        help="the folder that holds _toc.yml and _config.yml",
    )
    options = parser.parse_args()
    try:
        book = make_book(options.site.resolve(), options.source)
        save(book, options.out)
    except (PrintError, BrowserError, OSError) as error:
        sys.exit(f"error: {str(error).splitlines()[0]}")
    print(f"Wrote {len(book.pages)} pages to {options.out}")


if __name__ == "__main__":
    main()

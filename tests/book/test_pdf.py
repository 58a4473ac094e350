"""The printing command, on small sites. test_site.py prints the book itself."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.site


def run_tool(*words, **environment):
    return subprocess.run(
        [sys.executable, "-m", "tools.pdf", *words],
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | environment,
    )


@pytest.fixture
def print_page(tmp_path):
    """Print a site of one page over an earlier book, and return the run and the file."""

    def print_page(body, **environment):
        (tmp_path / "_toc.yml").write_text("root: page\n")
        (tmp_path / "_config.yml").write_text("title: Small\nauthor: nobody\n")
        (tmp_path / "page.html").write_text(f"<!doctype html><article><h1>One</h1>{body}</article>")
        out = tmp_path / "book.pdf"
        out.write_text("the earlier book")
        return run_tool(tmp_path, out, "--source", tmp_path, **environment), out

    return print_page


def table(width, rows=1):
    return (
        f'<table style="width:{width}px"><thead><tr><th>Heading</th></tr></thead>'
        + '<tr><td align="right">edge</td></tr>' * rows
        + "</table>"
    )


@pytest.mark.usefixtures("chromium")
def test_wide_things_are_fitted_and_a_long_table_repeats_its_header(print_page):
    done, out = print_page(
        f'<pre>{"x" * 300}</pre>{table(900, rows=100)}<div class="odds-calculator">Press</div>'
    )
    assert done.returncode == 0, done.stderr
    pages = [page.extract_text() for page in PdfReader(out).pages[2:]]
    assert len(pages) > 1
    assert all("Heading" in page for page in pages)
    text = "".join(pages)
    assert (text.count("x"), text.count("edge"), text.count("Press")) == (300, 100, 0)


@pytest.mark.usefixtures("chromium")
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (table(2000), "overflows"),
        (f"<p>{'x' * 300}</p>", "overflows"),
        ('<p style="width:20px;overflow:hidden">clipped</p>', '"clipped" overflows'),
        ('<p class="math">x^2</p>', "is not typeset"),
        ('<img src="lost.png">', "lost.png"),
    ],
    ids=["table", "line", "box", "formula", "image"],
)
def test_a_page_that_would_print_badly_stops_the_book(print_page, body, cause):
    done, out = print_page(body)
    assert done.returncode == 1
    assert re.fullmatch(f"error: page: .*{cause}.*\n", done.stderr)
    assert out.read_text() == "the earlier book"


def test_a_missing_chromium_is_one_line(print_page):
    done, _ = print_page("", PATH="", CHROMIUM="chromium")
    assert done.returncode == 1
    assert re.fullmatch("error: Chromium is not installed.*\n", done.stderr)


def test_a_missing_site_is_one_line(tmp_path):
    done = run_tool(tmp_path / "html", tmp_path / "book.pdf")
    assert done.returncode == 1
    assert re.fullmatch("error: .*run `make book` first\n", done.stderr)
    assert list(tmp_path.iterdir()) == []

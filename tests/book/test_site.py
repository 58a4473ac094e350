"""The built book, opened from disk on a phone-sized screen with no network, and then printed.

Loading and typesetting a page is costly, so one load serves all its tests, in the order given here.
"""

import re
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pypdfium2
import pytest
from pypdf import PdfReader

from tools.pdf.__main__ import save
from tools.pdf.press import Press
from tools.pdf.printing import open_chapter, print_chapter

ROOT = Path(__file__).parents[2]
PAGES = re.findall(r"(?:root|file): (\S+)", (ROOT / "_toc.yml").read_text("utf-8"))
# The first and last words of each.
CARDS = {
    "card": ("For four players, in Rostov or Sochi", "when you passed first"),
    "card-russian": ("Для игры вчетвером", "а партнёр сказал"),
}
PHONE = {"width": 320, "height": 740}

pytestmark = pytest.mark.site


def script(name):
    return Path(__file__).with_name(name).read_text("utf-8")


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for all the pages, so that their scripts are compiled once, and its faults."""
    page, faults = browser.new_page(offline=True, reduced_motion="reduce"), []
    page.on("framenavigated", lambda _: faults.clear())
    page.on("requestfailed", lambda failed: faults.append(failed.url))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.add_init_script("""
        const still = new CSSStyleSheet();
        still.replaceSync("* { transition: none !important; }");
        document.adoptedStyleSheets = [still];""")
    return page, faults


def show(page, path):
    # Or the last page would be laid out again for the phone.
    page.evaluate("document.body.replaceChildren()")
    page.emulate_media(media="screen", color_scheme="light")
    page.set_viewport_size(PHONE)
    page.goto(path.as_uri())
    page.evaluate("""async () => {
        await window.MathJax?.startup?.promise;
        await document.fonts.ready;
        const folds = 'article details:not([open]) > summary, .toggle-hidden .toggle-button';
        document.querySelectorAll(folds).forEach(fold => fold.click());
        // The theme gives a tab stop to what scrolls, 300 ms after the window changes.
        dispatchEvent(new Event('resize'));
        window.settled = new Promise(done => setTimeout(done, 301));
    }""")


@pytest.fixture(scope="module", params=PAGES)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def opened(name, tab, site):
    """A page with everything unfolded, its source, and what went wrong while it loaded."""
    page, faults = tab
    show(page, site / f"{name}.html")
    return page, next(ROOT.glob(f"{name}.*")).read_text("utf-8"), faults


def test_it_loads_with_no_network_and_no_script_error(opened):
    assert opened[2] == []


def each(page, selector, value="it.textContent"):
    """Plainly, since a locator would first load Playwright's own long script."""
    return page.evaluate(f"s => [...document.querySelectorAll(s)].map(it => {value})", selector)


def test_every_icon_is_drawn(opened):
    glyphs = each(opened[0], "i[class*=fa-]", "getComputedStyle(it, '::before').content")
    assert glyphs
    assert "none" not in glyphs
    loaded = "[...document.fonts].filter(it => it.status == 'loaded').map(it => it.family)"
    assert "Font Awesome" in str(opened[0].evaluate(f"document.fonts.ready.then(() => {loaded})"))


def test_every_formula_is_typeset(opened):
    assert each(opened[0], "article .math:not(:has(mjx-container))") == []
    assert each(opened[0], "mjx-merror, mjx-mtext[style*='red']") == []


def test_every_stored_figure_and_table_is_shown(opened):
    page, source, _ = opened
    widths = each(page, "article img", "Math.min(it.naturalWidth, it.width)")
    assert len(widths) == source.count('"image/png"')
    assert all(widths)
    seen = "it.checkVisibility({visibilityProperty: true}) && it.offsetWidth * it.offsetHeight > 0"
    shown = each(page, ".odds-table table", f"!!it.closest('.odds-filtered') || {seen}")
    assert sum(shown) == source.count("odds-scroll")


def test_it_does_not_scroll_sideways(opened):
    assert opened[0].evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_nothing_is_cut_off_and_no_number_is_broken(opened):
    assert opened[0].evaluate(script("unreachable.js")) == []


@cache
def anchors(path):
    return set(re.findall(r'\bid="([^"]*)"', path.read_text("utf-8")))


def test_no_internal_link_is_broken(opened):
    links = each(opened[0], "a[href]", "it.href")
    internal = [url for url in map(urlsplit, set(links)) if url.scheme == "file"]
    assert internal
    for url in internal:
        target = Path(url2pathname(url.path))
        assert target.exists(), url.geturl()
        assert not url.fragment or unquote(url.fragment) in anchors(target), url.geturl()


def serious_faults(page, axe):
    """What axe finds in the light theme and in the dark one, where only colours differ."""
    page.evaluate(script("thin_out.js"))
    page.add_script_tag(url=(axe / "axe.min.js").as_uri())
    page.evaluate(script("serious_faults.js"))
    light = page.evaluate("settled.then(() => seriousFaults())")
    page.emulate_media(color_scheme="dark")
    page.evaluate("""async () => {
        for (let frames = 0; document.documentElement.dataset.theme !== "dark"; frames++) {
            if (frames > 600) throw new Error("the page stays light");
            await new Promise(requestAnimationFrame);
        }
    }""")
    dark = page.evaluate("seriousFaults(['color-contrast', 'link-in-text-block'])")
    return light, dark


def test_axe_finds_no_serious_fault_in_our_content(opened, node_module):
    assert serious_faults(opened[0], node_module("axe-core")) == ([], [])


@pytest.fixture(scope="module")
def press(site):
    return Press(site, ROOT)


def test_it_prints_with_nothing_lost_or_past_the_margins(opened, name, press):
    opened[0].evaluate("document.documentElement.style.display = 'none'; window.restore?.()")
    assert press.take(opened[0], name).pdf.pages
    assert [fault for fault in opened[2] if "://" in fault] == []


def test_a_checked_page_prints_as_a_freshly_opened_one_does(tab, site):
    page, name = tab[0], "chapters/bridge/splits"

    def printed():
        pages = print_chapter(page, site, name, part="", first=1).pdf.pages
        return [each.extract_text() for each in pages]

    show(page, site / f"{name}.html")
    page.evaluate(script("thin_out.js"))
    page.emulate_media(color_scheme="dark")
    page.evaluate("restore()")
    checked = printed()
    open_chapter(page, site, name)
    assert checked == printed()


LAYER = "position: absolute; inset: 0; z-index: -1; background: #111"


@pytest.mark.parametrize(
    ("style", "light", "dark"),
    [
        ("", False, False),
        ("[data-theme=dark] #last td { color: #444 }", False, True),
        ("[data-theme=light] #last { background: #333 }", True, False),
        ("#last { opacity: 0.2 }", True, True),
        (f"#last td {{ position: relative }} #last i {{ {LAYER} }}", True, False),
    ],
    ids=["sound", "dark only", "light only", "faded", "on a layer"],
)
def test_axe_finds_one_faint_row_among_many(tab, node_module, tmp_path, style, light, dark):
    (tmp_path / "page.html").write_text(f"""<!doctype html><html data-theme=light>
        <script>matchMedia("(prefers-color-scheme: dark)").onchange =
            () => document.documentElement.dataset.theme = "dark"</script>
        <style>[data-theme=dark] {{ color: white; background: black }} {style}</style>
        <article class=bd-article><table>{"<tr><td>Some words<i></i>" * 9}
        <tr id=last><td>Some words<i></i></table></article>""")
    show(tab[0], tmp_path / "page.html")
    found = serious_faults(tab[0], node_module("axe-core"))
    assert [[rule for rule, _ in theme] for theme in found] == [
        ["color-contrast"] * faint for faint in (light, dark)
    ]


def squeezed(text):
    """Text without its spacing, which a PDF does not keep, and with ligatures spelt out."""
    ligatures = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    return "".join(text.translate(str.maketrans(ligatures)).split())


@pytest.fixture(scope="module")
def printed(press, tab, tmp_path_factory):
    out = tmp_path_factory.mktemp("pdf") / "book.pdf"
    save(press.finish(tab[0]), out)
    return out


@pytest.fixture(scope="module")
def book(printed):
    return PdfReader(printed)


@pytest.fixture(scope="module")
def texts(printed):
    with pypdfium2.PdfDocument(printed) as pages:
        return [squeezed(page.get_textpage().get_text_range()) for page in pages]


@pytest.fixture(scope="module")
def sources(site):
    return [(site / f"{name}.html").read_text("utf-8") for name in PAGES]


def bookmarks(outline):
    for item in outline:
        yield from bookmarks(item) if isinstance(item, list) else [item]


def test_contents_bookmarks_and_page_numbers_lead_to_every_chapter(book, texts, sources):
    opening = book.page_labels.index("1")
    contents = "".join(texts[1:opening])
    marks = {
        (squeezed(mark.title), book.get_destination_page_number(mark))
        for mark in bookmarks(book.outline)
    }
    heads = [""]
    for source in sources:
        heading = re.search(r'<article.*?<h1[^>]*>(.*?)<a class="headerlink"', source, re.S)[1]
        title = squeezed(unescape(re.sub("<.*?>", "", heading)))
        assert any(
            name == title and title in texts[index] and f"{title}{index - opening + 1}" in contents
            for name, index in marks
        ), title
        heads.append(title)
    for number, text in enumerate(texts[opening:], 1):
        # Chromium draws the margins first: the running head, if any, then the number.
        assert text.startswith(tuple(f"{head}{number}" for head in heads))


def test_cyrillic_and_suit_signs_survive(texts, sources):
    text = "".join(texts[2:])
    glossary = sources[PAGES.index("chapters/appendix/glossary")]
    words = set(re.findall("[а-яё]+", glossary))
    assert "мизер" in words
    assert [word for word in words if word not in text] == []
    assert set("♠♣♦♥") <= set(text)


def test_solutions_are_shown_and_folded_code_is_not(texts, sources):
    text = "".join(texts)
    solutions = sum(source.count('class="solution ') for source in sources)
    assert text.count("SolutiontoExercise") == solutions > 0
    assert text.count("answer=") >= solutions / 2
    assert "Showthecode" not in text
    assert "Hidethecode" not in text
    assert "plt.show()" not in text


@pytest.mark.parametrize(("first", "last"), CARDS.values(), ids=CARDS)
def test_a_card_has_one_page_of_the_book(texts, first, last):
    (page,) = [text for text in texts if squeezed(first) in text]
    assert squeezed(last) in page


@pytest.mark.parametrize("name", CARDS)
def test_a_card_prints_from_the_browser_on_one_sheet(browser, site, name):
    with browser.new_page(offline=True) as page:
        page.goto((site / "chapters" / "appendix" / f"{name}.html").as_uri())
        margins = dict.fromkeys(("top", "right", "bottom", "left"), "12.7mm")
        for paper in ("A4", "Letter"):
            with pypdfium2.PdfDocument(page.pdf(format=paper, margin=margins)) as sheets:
                (sheet,) = [squeezed(each.get_textpage().get_text_range()) for each in sheets]
            assert all(squeezed(words) in sheet for words in CARDS[name]), paper


def test_links_lead_into_the_book_or_to_the_web(book):
    links = [link.get_object() for page in book.pages for link in page.annotations or []]
    pages = {page.indirect_reference.idnum for page in book.pages}
    inner = [link["/Dest"][0].idnum for link in links if "/A" not in link]
    assert inner
    assert set(inner) <= pages
    for address in (link["/A"]["/URI"] for link in links if "/A" in link):
        assert address.startswith(("http://", "https://"))
        assert ".invalid" not in address

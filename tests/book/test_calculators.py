"""Each calculator in its own chapter, with the real library running in Pyodide."""

import json

import pytest
from playwright.sync_api import expect

from cardodds.teaching.calculators import answer

pytestmark = pytest.mark.site

PAGES = {
    "hypergeometric": "foundations/hypergeometric",
    "splits": "bridge/splits",
    "preferans": "preferans/hand-strength",
    "icm": "poker/rivals",
}
EXAMPLES = {
    "hypergeometric": {"population": "32", "marked": "4", "draws": "10"},
    "splits": {"missing": "5", "east": "13", "west": "13"},
    "preferans": {"hand": "A987.AJ7.KQ.K", "seat": "first"},
    "icm": {"stacks": "3000, 3000, 1500", "prizes": "250, 150, 100"},
}
OTHERS = {
    "hypergeometric": {"population": "52", "marked": "13", "draws": "13"},
    "splits": {"missing": "4", "east": "6", "west": "11"},
    "icm": {"stacks": "125 500\n98 200\n45 300", "prizes": "1st $4 500\n2nd-3rd $1,999.99"},
}
PATIENCE = 120_000


@pytest.fixture(scope="module")
def host(browser, served):
    """Starting Python is costly, so this page's interpreter answers for those that it opens."""
    context = browser.new_context(viewport={"width": 360, "height": 800}, reduced_motion="reduce")
    page = context.new_page()
    page.goto(f"{served}/chapters/{PAGES['splits']}.html")
    return page


def open_chapter(host, served, name):
    with host.expect_popup() as popup:
        host.evaluate("url => void open(url)", f"{served}/chapters/{PAGES[name]}.html")
    popup.value.wait_for_load_state()
    return popup.value


@pytest.fixture(scope="module", params=PAGES)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def chapter(host, served, name):
    with open_chapter(host, served, name) as page:
        assert page.evaluate("typeof CardOdds.calculate") == "function"
        page.evaluate("void (CardOdds.calculate = opener.CardOdds.calculate)")
        yield page


@pytest.fixture
def widget(chapter, name):
    """The calculator with its example filled in. The page is loaded once."""
    widget = chapter.locator(".odds-calculator")
    yield widget
    if name == "preferans":
        widget.get_by_label("Your seat").select_option("first")
        widget.get_by_label("Scoring").select_option("Rostov")
        widget.get_by_label("Bid to beat").select_option("none")
        pick(widget, EXAMPLES[name]["hand"])
    else:
        for field, text in EXAMPLES[name].items():
            widget.locator(f"[name={field}]").fill(text)


def pick(widget, hand):
    widget.get_by_role("button", name="Clear the hand").click()
    for suit, holding in zip(
        ["spades", "clubs", "diamonds", "hearts"], hand.split("."), strict=True
    ):
        for rank in holding:
            widget.locator(f".odds-{suit}[value='{rank}']").click()


def calculate(widget):
    widget.get_by_role("button", name="Calculate").click()


def check(widget, name, typed):
    """The page shows all that the library, run outside the browser, answers."""
    wanted = json.loads(answer(name, json.dumps(typed)))
    expect(widget).not_to_have_attribute("data-state", "working", timeout=PATIENCE)
    assert widget.get_by_role("status").text_content() == wanted["summary"]
    cells = [cell for row in [wanted["table"]["columns"], *wanted["table"]["rows"]] for cell in row]
    assert widget.locator("th, td").all_text_contents() == cells
    assert widget.locator(".odds-note").all_text_contents() == wanted["notes"]
    lengths = [bar["length"] for group in wanted["chart"]["groups"] for bar in group["bars"]]
    widths = widget.locator(".odds-bar").evaluate_all("bars => bars.map(bar => bar.offsetWidth)")
    assert max(widths) > 100
    assert widths == pytest.approx([length * max(widths) for length in lengths], abs=1.5)


def test_by_mouse(widget, name):
    calculate(widget)
    check(widget, name, EXAMPLES[name])
    if name == "preferans":
        pick(widget, "AKQJ.KJ7.KT7.")
        check(widget, name, {"hand": "AKQJ.KJ7.KT7.", "seat": "first"})
    else:
        for field, text in OTHERS[name].items():
            widget.locator(f"[name={field}]").click(click_count=3)
            widget.page.keyboard.insert_text(text)
        calculate(widget)
        check(widget, name, OTHERS[name])


def test_by_keyboard_alone(widget, name):
    keyboard = widget.page.keyboard
    if name == "preferans":
        widget.get_by_label("ace of spades").focus()
        swap = ["ArrowRight", "Space", "ArrowDown", "ArrowLeft", "Space"]
        for key in [*swap, "Tab", "Tab", *["ArrowDown", "Tab"] * 3, "Enter"]:
            keyboard.press(key)
        typed = {"hand": "AK987.J7.KQ.K", "seat": "second", "scoring": "Sochi", "to_beat": "6♠"}
    else:
        typed = OTHERS[name]
        widget.locator("input, textarea").first.focus()
        for text in typed.values():
            keyboard.press("ControlOrMeta+a")
            keyboard.type(text)
            keyboard.press("Tab")
        if name == "icm":
            keyboard.press("Tab")
        keyboard.press("Enter")
    expect(widget.get_by_role("button", name="Calculate")).to_be_focused()
    check(widget, name, typed)


def test_bad_input_is_explained_and_the_old_answer_goes(widget, name):
    calculate(widget)
    check(widget, name, EXAMPLES[name])
    if name == "preferans":
        widget.get_by_label("ace of hearts").click()
        message = "you have 11: put back 1"
    else:
        widget.locator("input, textarea").first.fill("<b>ten")
        message = "number, not '<b>ten'"
    expect(widget.get_by_role("status")).to_contain_text(message, timeout=PATIENCE)
    assert widget.locator("b, table, .odds-bar").count() == 0


def test_the_answer_is_accessible_fits_a_phone_and_is_not_printed(widget, name, node_module):
    page = widget.page
    calculate(widget)
    check(widget, name, EXAMPLES[name])
    for box in (page.locator("html"), widget, widget.locator(".odds-scroll")):
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
    # Axe surveys the whole page, though it judges only the calculator.
    widget.evaluate("""widget => document.querySelectorAll("article section > *")
        .forEach(other => other.contains(widget) || other.remove())""")
    page.add_script_tag(path=node_module("axe-core") / "axe.min.js")
    for theme in ("dark", "light"):
        page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
        found = page.evaluate("axe.run('.odds-calculator')")
        assert "color-contrast" in [rule["id"] for rule in found["passes"]]
        assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]] == []
    page.emulate_media(media="print")
    printed = widget.is_visible()
    page.emulate_media(media="screen")
    assert not printed


def test_nothing_runs_before_first_use_and_only_the_newest_question_waits(host, served):
    with open_chapter(host, served, "splits") as page:
        widget = page.locator(".odds-calculator")
        expect(widget.get_by_role("status")).to_be_empty()
        assert page.workers == []
        page.evaluate("""() => {
            window.asked = [];
            CardOdds.calculate = (_, input) =>
                new Promise((ok, fail) => asked.push({ input, ok, fail }));
        }""")
        for missing in "55432":
            widget.locator("[name=missing]").fill(missing)
            calculate(widget)
        assert page.evaluate("asked.length") == 1
        page.evaluate(
            "text => asked[0].ok(JSON.parse(text))",
            answer("splits", json.dumps(EXAMPLES["splits"])),
        )
        assert page.evaluate("asked.map(each => each.input.missing)") == ["5", "2"]
        assert widget.locator("table").count() == 0
        page.evaluate("asked[1].fail(new Error('Python could not load.'))")
        expect(widget.get_by_role("status")).to_have_text("Python could not load.")

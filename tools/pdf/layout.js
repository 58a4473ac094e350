// Turns a page of the site into a chapter on paper, and reports whatever would print badly.

const SCREEN_ONLY = `.headerlink, .copybtn, .toggle-button, .toctree-wrapper, mjx-assistive-mml,
  .tag_hide-input details, .tag_hide-input:not(:has(.cell_output)),
  .odds-calculator, .odds-live, .odds-attempt`;
// Below this scale a table or formula is too small to read, and counts as overflowing.
const SMALLEST = 0.6;

// Until print.css shows it again, so that the page is not laid out anew for each change.
async function putAway() {
  await window.MathJax?.startup?.promise;
  document.documentElement.style.display = "none";
}

async function layOut({ site, internal, style, first }) {
  const article = document.querySelector("article");
  if (!article?.querySelector("h1")) return { faults: ["no article with a title"] };
  const all = (selector) => [...article.querySelectorAll(selector)];

  const words = (element) => element.textContent.replace(/\s+/g, " ").trim();
  const quote = (element) => `<${element.localName}> "${words(element).slice(0, 40)}"`;

  document.documentElement.dataset.theme = "light";
  const frame = document.createElement("main");
  frame.className = "bd-content";
  frame.append(article);
  document.body.replaceChildren(frame);
  all(SCREEN_ONLY).forEach((element) => element.remove());
  all("details").forEach((fold) => (fold.open = true));
  all(".dropdown, .toggle").forEach((fold) =>
    fold.classList.remove("dropdown", "toggle", "toggle-hidden"),
  );
  const title = words(article.querySelector("h1"));
  document.head.appendChild(document.createElement("style")).textContent = `${style}
    @page { @top-center { content: ${JSON.stringify(title)} } }
    @page :first { counter-increment: page ${first}; @top-center { content: none } }`;
  relink(all, site, internal);
  // A short table stays on one page; a long one breaks between rows.
  all(".odds-table").filter((box) => box.offsetHeight > 420).forEach((box) => box.classList.add("long"));
  await document.fonts.ready;

  all("table, mjx-container, .cell_output pre").forEach(shrink);
  const untypeset = all(".math:not(:has(mjx-container)), mjx-merror");
  return {
    title,
    sections: all("section[id] > h2").map((heading) => [heading.parentNode.id, words(heading)]),
    faults: [
      ...overflowing(article).map((element) => `${quote(element)} overflows`),
      ...untypeset.map((element) => `${quote(element)} is not typeset`),
    ],
  };
}

function relink(all, site, internal) {
  for (const link of all("a[href]")) {
    if (link.href.startsWith(site)) link.href = internal + link.href.slice(site.length);
    else if (!/^(https?|mailto):$/.test(link.protocol)) link.removeAttribute("href");
  }
  // Chromium records where an anchor falls only if the same page links to it.
  for (const { id } of all("[id]")) {
    const link = Object.assign(document.createElement("a"), { href: `#${id}`, hidden: true });
    document.body.append(link);
  }
}

// The leftmost and rightmost ink of an element, whether or not its own box holds it.
function extent(element) {
  const range = document.createRange();
  range.selectNodeContents(element);
  const inside = element.querySelectorAll("mjx-math, mjx-mtable, mjx-table");
  const boxes = [element, range, ...inside].map((part) => part.getBoundingClientRect());
  const drawn = boxes.filter((box) => box.width);
  return {
    left: Math.min(...drawn.map((box) => box.left)),
    right: Math.max(...drawn.map((box) => box.right)),
  };
}

function shrink(element) {
  let holder = element.parentElement;
  while (getComputedStyle(holder).display === "inline") holder = holder.parentElement;
  const edge = holder.getBoundingClientRect().right;
  for (let scale = 0.98; scale >= SMALLEST && extent(element).right > edge + 0.5; scale -= 0.02) {
    element.style.zoom = scale;
  }
}

// Whatever passes a margin of the page, or is cut off by a box of its own.
function overflowing(article) {
  const width = document.documentElement.clientWidth;
  const outside = (box) => box.right > width + 1 || box.left < -1;
  const found = [...article.querySelectorAll("*")].filter((element) => {
    // MathJax builds stretched brackets from pieces that it clips on purpose.
    if (element.parentElement.closest("mjx-container, svg")) return false;
    if (!element.getClientRects().length) return false;
    const style = getComputedStyle(element);
    return (
      outside(extent(element)) ||
      (style.overflowX !== "visible" && element.scrollWidth > element.clientWidth + 1) ||
      (style.overflowY !== "visible" && element.scrollHeight > element.clientHeight + 1)
    );
  });
  return found.filter((outer) => !found.some((inner) => inner !== outer && outer.contains(inner)));
}

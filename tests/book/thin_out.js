// Remove what axe would judge thousands of times over to the same effect. `restore()` puts it back.
() => {
  const undo = [];
  function fill(element, children) {
    const [before, style] = [[...element.childNodes], element.style.cssText];
    element.replaceChildren(...children);
    undo.push(() => {
      element.replaceChildren(...before);
      element.style.cssText = style;
    });
  }
  window.restore = () => undo.reverse().forEach((step) => step());

  // The drawn form of a formula is hidden from screen readers and holds no text. Keep only its size.
  const drawn = [...document.querySelectorAll("mjx-math[aria-hidden=true]")];
  const sizes = drawn.map((formula) => formula.getBoundingClientRect());

  // Keep one token of code in each colour, on each background.
  const tokens = [...document.querySelectorAll("article .highlight pre > span")].filter(
    (token) => token.checkVisibility() && token.textContent.trim().length > 1);
  const seen = new Set();
  const kept = new Set(tokens.filter((token) => {
    const place = [".admonition", ".cell_input", ".cell_output"].map((box) => token.closest(box)?.classList[0]);
    const look = `${token.className} ${place}`;
    return !seen.has(look) && seen.add(look);
  }));

  drawn.forEach((formula, index) => {
    fill(formula, []);
    Object.assign(formula.style, { width: `${sizes[index].width}px`, height: `${sizes[index].height}px` });
  });
  // Keep each kind of token of a signature once, and every link.
  const kinds = new Set();
  for (const signature of document.querySelectorAll("article dt.sig")) {
    const before = kinds.size;
    for (const part of signature.querySelectorAll("*")) kinds.add(`${part.parentElement.className} ${part.className}`);
    const links = [...signature.querySelectorAll("a")].map((link) => link.cloneNode(true));
    if (kinds.size === before) fill(signature, [signature.textContent, ...links]);
  }
  // Axe surveys the whole page, though it judges neither the menus nor the ledger's hidden rows.
  for (const other of document.querySelectorAll("nav.bd-links, nav.page-toc, #jb-print-toc, tr.odds-filtered")) fill(other, []);
  for (const block of document.querySelectorAll("article .highlight pre")) {
    const stays = (node) => kept.has(node) || node.localName !== "span";
    fill(block, [...block.childNodes].map((node) => (stays(node) ? node.cloneNode(true) : node.textContent)));
    block.normalize();
  }
}

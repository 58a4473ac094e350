// Defines seriousFaults(rules), which runs axe on the article: all its serious rules, if none are named.
//
// Axe works out a contrast once for all the text that looks the same. Text is passed over only if axe
// has passed other text of the same colour, size and weight, inside the same kinds of boxes with the
// same backgrounds. A fault or a doubt is never carried over.
() => {
  const BOX = ["background-color", "background-image", "opacity", "mix-blend-mode"];
  const TEXT = ["color", "font-size", "font-weight", "text-shadow", "-webkit-text-fill-color", "-webkit-text-stroke"];
  const values = (element, names) => {
    const style = getComputedStyle(element);
    return names.map((name) => style.getPropertyValue(name)).join();
  };
  const rule = axe.utils.getRule("color-contrast");
  const applies = rule.matches;
  let boxes, passed, layers;

  function box(element) {
    if (!element) return "";
    if (!boxes.has(element)) {
      boxes.set(element, `${box(element.parentElement)} ${element.localName} ${values(element, BOX)}`);
    }
    return boxes.get(element);
  }

  // A positioned element can lie behind text that it does not hold.
  const isLayer = (element) =>
    values(element, ["position"]) !== "static" && values(element, ["background-color"]) !== "rgba(0, 0, 0, 0)";
  function meetsLayer(element) {
    layers ??= [...document.querySelectorAll("article *")].filter(isLayer)
      .map((layer) => [layer, layer.getBoundingClientRect()]);
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return layers.some(([layer, edges]) => edges.top < bottom && top < edges.bottom &&
      edges.left < right && left < edges.right && !layer.contains(element));
  }

  rule.matches = (element, virtual) => {
    if (![...element.childNodes].some((child) => child.nodeType === Node.TEXT_NODE && child.data.trim())) return false;
    if (meetsLayer(element)) return applies(element, virtual);
    const look = box(element) + values(element, TEXT);
    if (passed.has(look) || !applies(element, virtual)) return false;
    if (axe._audit.checks["color-contrast"].runSync(virtual, {}).result !== true) return true;
    passed.add(look);
    return false;
  };

  const isSerious = ({ impact }) => ["serious", "critical"].includes(impact);
  const slight = axe._audit.rules.filter((each) => !isSerious(each));
  axe.configure({ rules: slight.map(({ id }) => ({ id, enabled: false })) });

  window.seriousFaults = async (runOnly) => {
    [boxes, passed, layers] = [new Map(), new Set(), undefined];
    const { violations } = await axe.run("article.bd-article", { runOnly, resultTypes: ["violations"] });
    return violations.filter(isSerious).map(({ id, nodes }) => [id, nodes[0].html.slice(0, 120)]);
  };
}

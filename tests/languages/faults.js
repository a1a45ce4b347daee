/** What a page says, and where its text does not fit. tests/languages/tour.py evaluates this. */

async ({ padding, scrollers, names }) => {
  const NOT_PROSE = "script, style, code, kbd, pre, textarea";
  const SPOKEN =
    /^(aria-(label|description|roledescription|valuetext)|placeholder|alt|title|label)$/;
  const texts = [];
  const faults = [];

  const nameOf = (element) =>
    element.localName + (element.id ? `#${element.id}` : ["", ...element.classList].join("."));
  const placeOf = (element) =>
    [element.parentElement, element].filter(Boolean).map(nameOf).join(" > ");
  const note = (kind, element, text) =>
    faults.push(`${kind}: ${placeOf(element)}: ${text.trim().slice(0, 50)}`);

  /** Hidden or not. */
  function read(element) {
    if (element.lang && element.lang !== document.documentElement.lang) return;
    for (const { name, value } of element.attributes) {
      if (SPOKEN.test(name)) texts.push([`${placeOf(element)} [${name}]`, value]);
      else if (hasDecimalComma(element, name, value)) note("decimal comma", element, value);
    }
    if (element.matches("meta[name=description], meta[property$=title], meta[property$=alt]"))
      texts.push([placeOf(element), element.content]);
    if (element.matches(NOT_PROSE)) return;
    if (element.matches("noscript"))
      return read(new DOMParser().parseFromString(element.textContent, "text/html").body);
    for (const pseudo of element.checkVisibility() ? ["::before", "::after"] : []) {
      const [, words] = getComputedStyle(element, pseudo).content.match(/^"(.+?)"/) ?? [];
      if (words) texts.push([placeOf(element) + pseudo, words]);
    }
    for (const node of (element.matches("template") ? element.content : element).childNodes) {
      if (node instanceof Element) read(node);
      else if (node instanceof Text && node.data.trim()) texts.push([placeOf(element), node.data]);
    }
  }

  function hasDecimalComma(element, name, value) {
    if (name === "points" || name === "d") return /\d,\d+,\d/.test(value);
    if (name === "style" || element instanceof SVGElement) return /\d,\d/.test(value);
    return /^(data-.*|value|min|max|width|height)$/.test(name) && /^-?\d+,\d+$/.test(value);
  }

  function rectsOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width > 0);
  }

  /** The boxes that text in this element must stay in, or none if it is only for screen readers. */
  function boxesAround(element) {
    const boxes = [];
    let isFloating = false;
    let scrollsDown = false;
    for (let at = element; at; at = at.parentElement) {
      const style = getComputedStyle(at);
      if (["inline", "contents"].includes(style.display) && !at.matches("svg")) continue;
      if (at instanceof SVGElement && at.ownerSVGElement) continue;
      const box = at.getBoundingClientRect();
      const clips = style.overflowX !== "visible";
      if (clips && (box.width <= 1 || box.height <= 1)) return [];
      if (at.matches(scrollers)) return boxes;
      scrollsDown ||= /auto|scroll/.test(style.overflowY);
      const isDrawn =
        style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.borderTopWidth !== "0px";
      if (clips || !(isFloating || at.matches("svg"))) {
        const shortens = style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
        const hasHeight = !scrollsDown && (clips || isDrawn) && !at.matches("html, body");
        boxes.push({ at, box, clips, shortens, hasHeight });
      }
      if (style.position === "fixed") break;
      isFloating = style.position === "absolute" || (isFloating && style.position === "static");
    }
    const at = document.documentElement;
    return [...boxes, { at, box: { left: 0, right: at.clientWidth }, clips: true }];
  }

  /** A line's box is taller than its letters. */
  const leaves = (rect, { box, hasHeight }) =>
    rect.left < box.left - 1 ||
    rect.right > box.right + 1 ||
    (hasHeight &&
      (rect.top + rect.height / 3 < box.top || rect.bottom - rect.height / 3 > box.bottom));

  function measureText(node) {
    const element = node.parentElement;
    for (const { index } of node.data.matchAll(/\d{10}/g))
      if (new Set(rectsOf(node, index, index + 10).map(({ top }) => top)).size > 1)
        note("broken number", element, node.data);
    const rects = rectsOf(node);
    const left = boxesAround(element).find((each) => rects.some((rect) => leaves(rect, each)));
    if (!left || (left.shortens && left.at.matches(names))) return;
    // An ellipsis may take the end of what a player wrote, but none of the site's words.
    const cut = [...node.data.matchAll(/\S+/g)].filter(({ 0: word, index }) =>
      rectsOf(node, index, index + word.length).some((rect) => leaves(rect, left)),
    );
    const counts = ([word]) => !left.shortens || word.includes(padding) || /\d/.test(word);
    if (cut.some(counts))
      note(`${left.clips ? "clipped by" : "spills from"} ${nameOf(left.at)}`, element, node.data);
  }

  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  function measureField(field) {
    const text = field.selectedOptions?.[0]?.text ?? (field.value ? "" : field.placeholder);
    const style = getComputedStyle(field);
    // A choice cannot wrap. If it has a line to itself, the open list shows the rest.
    if (field.options && style.textOverflow === "ellipsis" && field.offsetWidth >= 280) return;
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const sides = Number.parseFloat(style.paddingLeft) + Number.parseFloat(style.paddingRight);
    const excess = Math.round(pen.measureText(text).width + sides - field.clientWidth);
    if (text?.includes(padding) && excess > 1) note(`clipped by ${excess}px`, field, text);
  }

  function measure(root) {
    for (const animation of document.getAnimations())
      if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (node.data.trim() && isShown(node.parentElement)) measureText(node);
    }
    [...root.querySelectorAll("select, input[placeholder]")].filter(isShown).forEach(measureField);
    const page = document.documentElement;
    if (page.scrollWidth > page.clientWidth)
      note("scrolls sideways", page, `${page.scrollWidth}px`);
  }

  await Promise.allSettled([...document.fonts].map((font) => font.load()));
  read(document.documentElement);
  const folded = document.querySelectorAll("details:not([open])");
  for (const details of folded) details.open = true;
  measure(document.body);
  for (const details of folded) details.open = false;
  if (!document.querySelector(":modal, :popover-open")) {
    for (const menu of document.querySelectorAll("[popover]")) {
      menu.showPopover();
      measure(menu);
      menu.hidePopover();
    }
    for (const dialog of document.querySelectorAll("dialog")) {
      dialog.showModal();
      measure(dialog);
      dialog.close();
    }
  }
  return { texts, faults };
};

/** Pieces that scripts build the same way as templates do, for styles/pages.css. */

import { fill, find, h, isLaidOut } from "./dom.js";
import { messageOf } from "./format.js";
import { _ } from "./i18n.js";
import { whileBusy } from "./toast.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{username: string, name: string, guest: boolean}} Player */

/** @param {string} name A symbol in icons.svg. */
export function icon(name) {
  // The header's icon knows the sprite's hashed address.
  const drawn = /** @type {Element} */ (find(".site-header .icon").cloneNode(true));
  const use = find("use", drawn);
  use.setAttribute("href", `${use.getAttribute("href")?.split("#")[0]}#${name}`);
  return drawn;
}

/** @param {string} name @param {boolean | null} [online] Null or absent where it is not known. */
export function avatar(name, online) {
  const presence = online == null ? null : String(online);
  return h(
    "span",
    { class: "avatar", "aria-hidden": "true", "data-online": presence },
    [...name][0],
  );
}

/** @param {string} text @param {"" | "success" | "warning" | "error"} [kind] */
export const badge = (text, kind = "") => h("span", { class: `badge ${kind}` }, text);

/** A name, linked to its profile where there is one worth seeing. @param {Player} player */
export function playerName({ username, name, guest }) {
  const href = `/players/${encodeURIComponent(username)}/`;
  return guest || username !== name ? h("strong", {}, name) : h("a", { class: "name", href }, name);
}

/** One line of a `rows` list. @param {Node} picture @param {Node} title @param {Child} detail @param {...Child} actions */
export function listRow(picture, title, detail, ...actions) {
  const small = detail !== false && h("span", { class: "muted small" }, detail);
  return h("li", {}, picture, h("span", { class: "grow" }, title, small), ...actions);
}

/**
 * A small button that is busy while its action runs, and shows any refusal.
 * @param {string} label @param {() => unknown} action
 * @param {{style?: string, about?: string}} [options] `about` tells like buttons apart by ear.
 */
export function actionButton(label, action, { style = "", about } = {}) {
  const button = h(
    "button",
    { type: "button", class: `button small ${style}`, "aria-label": about && `${label}: ${about}` },
    label,
  );
  onPress(button, action);
  return button;
}

/** @param {Element} button @param {() => unknown} action */
export function onPress(button, action) {
  button.addEventListener("click", () => whileBusy(button, action));
}

/** @param {string} symbol @param {string} text @param {...Child} actions */
export const emptyState = (symbol, text, ...actions) =>
  h("div", { class: "empty" }, icon(symbol), h("p", {}, text), ...actions);

/** @param {unknown} error @param {() => unknown} retry */
export function errorState(error, retry) {
  return emptyState("again", messageOf(error), actionButton(_("Try again"), retry));
}

/** What each element was last drawn from. @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element only if its data has changed, so that focus and a click under way survive.
 * @param {Element} element @param {unknown} data @param {() => Child[]} draw
 */
export function redraw(element, data, draw) {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(element) === signature) return;
  drawnFrom.set(element, signature);
  fill(element, ...draw());
}

/**
 * Fills an element from the server now and at intervals while the page is in view.
 * @template Data
 * @param {Element} element @param {() => Promise<Data>} load @param {(data: Data) => Child[]} draw
 * @param {number} everyMs
 * @returns {() => Promise<void>} Loads again at once.
 */
export function keepFresh(element, load, draw, everyMs) {
  let latest = 0;
  async function refresh() {
    const turn = ++latest;
    try {
      const data = await load();
      if (turn === latest) redraw(element, data, () => draw(data));
    } catch (error) {
      if (turn === latest) redraw(element, String(error), () => [errorState(error, refresh)]);
    }
  }
  setInterval(() => document.hidden || !isLaidOut(element) || refresh(), everyMs);
  refresh();
  return refresh;
}

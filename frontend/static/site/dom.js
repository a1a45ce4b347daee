import { parsed } from "./i18n.js";

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * An element. Strings become text, never markup; a function is a listener, like `onclick`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | EventListener>} attributes
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * As `h`, for a part of a drawing.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Element | string)} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * Replace an element's children, leaving out those that are false or absent.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const present = children.filter((child) => child !== false && child != null);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/**
 * An element that the template is known to hold.
 * @template {Element} [Found=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {Found}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {Found} */ (element);
}

/** The tab's title, with the site's name after it. @param {string} text */
export function setTitle(text) {
  document.title = `${text} · ${find("[name=application-name]").getAttribute("content")}`;
}

/** On the screen or off it. @param {Element} element */
export const isLaidOut = (element) =>
  element.checkVisibility?.() ?? element.getClientRects().length > 0;

/** Puts off what the next frame does not need until it has been painted. @param {() => void} task */
export const afterPaint = (task) => requestAnimationFrame(() => setTimeout(task));

/** The JSON that the template left with `json_script`. @param {string} id */
export const embedded = (id) => parsed(find(`#${id}`).textContent ?? "");

/** Leaves text that is already right alone, since new text costs a layout. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent === text) return;
  if (text && element.firstChild instanceof Text) element.firstChild.data = text;
  else element.textContent = text;
}

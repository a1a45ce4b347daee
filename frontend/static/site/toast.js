import { find, h } from "./dom.js";
import { messageOf } from "./format.js";

const tray = find("#toasts");
/** In the order in which they opened. @type {Node[]} */
let dialogs = [];

// A modal dialog covers all that is outside it and makes it inert, so toasts move into the top one.
new MutationObserver((changes) => {
  dialogs = [...dialogs, ...changes.map(({ target }) => target)].filter(
    (node) => node instanceof Element && node.matches(":modal"),
  );
  const host = dialogs.at(-1) ?? document.body;
  if (tray.parentNode !== host) host.appendChild(tray);
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });
// Moving the tray would play the animation again, and so bring the toast back.
tray.addEventListener("animationend", ({ animationName, target }) => {
  if (animationName === "step-aside" && target instanceof Element) target.remove();
});

/**
 * A passing message at the top of the page.
 * @param {string} text
 * @param {{kind?: "error", actions?: Node[], seconds?: number}} options
 * @returns {HTMLElement} Remove it to dismiss it early.
 */
export function toast(text, { kind, actions, seconds = 5 } = {}) {
  const element = h(
    "div",
    { class: `toast ${kind ?? ""}` },
    h("p", {}, text),
    actions && h("div", { class: "actions" }, ...actions),
  );
  tray.append(element);
  setTimeout(() => element.remove(), seconds * 1000);
  return element;
}

/** @param {unknown} error */
export function toastError(error) {
  toast(messageOf(error), { kind: "error", seconds: 7 });
}

/**
 * Run what a button stands for: once at a time, visibly busy, and with any refusal shown.
 * @param {EventTarget | null} button
 * @param {() => unknown} action
 */
export async function whileBusy(button, action) {
  if (!(button instanceof Element) || button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    toastError(error);
  } finally {
    button.ariaBusy = null;
  }
}

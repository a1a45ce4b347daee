import { find, h } from "./dom.js";
import { messageOf } from "./format.js";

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
  find("#toasts").append(element);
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

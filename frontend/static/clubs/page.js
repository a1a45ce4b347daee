/**
 * The clubs' pages come whole from the server. A button or form marked `data-call="POST path"`
 * calls the API, and the page is then loaded again.
 */

import { ApiError, api } from "../site/api.js";
import { onPress } from "../site/components.js";
import { confirmed } from "../site/dialogs.js";
import { fill, find } from "../site/dom.js";
import { messageOf } from "../site/format.js";
import { _ } from "../site/i18n.js";
import { copy } from "../site/share.js";
import { whileBusy } from "../site/toast.js";

for (const element of document.querySelectorAll("[data-call]")) {
  if (element instanceof HTMLFormElement) {
    element.addEventListener("submit", (event) => {
      event.preventDefault();
      whileBusy(find("button", element), () => send(element));
    });
  } else if (element instanceof HTMLElement) onPress(element, () => press(element));
}

for (const button of document.querySelectorAll("[data-copy]")) {
  onPress(button, () => copy(button.getAttribute("data-copy") ?? "", _("The link is copied.")));
}

// Going back must not show a role or a request as it was.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

/** @param {HTMLElement} element @param {unknown} body */
function call(element, body) {
  const [method, path] = (element.dataset.call ?? "").split(" ");
  return api(/** @type {"POST" | "PATCH" | "DELETE"} */ (method), path ?? "", body);
}

/** Stays pending, so that the button stays busy until the next page is there. @param {string} [url] */
function go(url) {
  if (url) location.assign(url);
  else location.reload();
  return new Promise(() => {});
}

/** @param {HTMLElement} button */
async function press(button) {
  const { ask, why = "", body, then } = button.dataset;
  const yes = button.textContent ?? "";
  if (ask && !(await confirmed({ title: ask, text: why, yes, no: _("Cancel") }))) return;
  await call(button, body && JSON.parse(body));
  await go(then);
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const problem = find("[role=alert]", form);
  problem.hidden = true;
  // Only what was changed, so that a tab left open does not undo another admin's edit.
  const fields = [...new FormData(form)].filter(([name]) => wasChanged(form, name));
  try {
    const { slug } = await call(form, Object.fromEntries(fields));
    await go(`/clubs/${slug}/`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fill(problem, messageOf(error).replace(/^(name|description): /, ""));
    problem.hidden = false;
  }
}

/** @param {HTMLFormElement} form @param {string} name */
function wasChanged(form, name) {
  /** @type {HTMLInputElement} */
  const field = find(`[name=${name}]:is(:checked, :not([type=radio]))`, form);
  return field.type === "radio" ? !field.defaultChecked : field.value !== field.defaultValue;
}

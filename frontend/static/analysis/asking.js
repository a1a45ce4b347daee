/** Asking the solver, and asking the player first. */

import { ApiError, api } from "../site/api.js";
import { h } from "../site/dom.js";

/** Long enough for a new server to compile the solver, and for the review of a long game. */
const TIMEOUT_MS = 90_000;
const TRIES_WHEN_BUSY = 4;

/**
 * As `api`, but patient with a solver that is starting or busy.
 * @param {"GET" | "POST"} method @param {string} path @param {unknown} [body]
 */
export async function ask(method, path, body) {
  for (let tries = 1; ; tries++) {
    try {
      return await api(method, path, body, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    } catch (error) {
      const busy = error instanceof ApiError && error.code === "solver_busy";
      if (!busy || tries === TRIES_WHEN_BUSY) throw error;
      await new Promise((resume) => setTimeout(resume, 1000 + Math.random() * 500));
    }
  }
}

/**
 * @param {{title: string, text: string, yes: string, no: string}} question
 * @returns {Promise<boolean>}
 */
export function agree({ title, text, yes, no }) {
  const dialog = h(
    "dialog",
    { "aria-label": title, closedby: "any" },
    h(
      "form",
      { class: "stack", method: "dialog" },
      h("h2", {}, title),
      h("p", { class: "muted" }, text),
      h(
        "div",
        { class: "actions" },
        h("button", { class: "button primary", value: "yes" }, yes),
        h("button", { class: "button" }, no),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

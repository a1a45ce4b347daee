/** The player's choices: the account's where it has made one, or else this browser's. */

import { ApiError, api } from "./api.js";
import { recall, remember } from "./storage.js";

/** accounts/preferences.py lists the values that each may take. */
const DEFAULTS = {
  theme: "system",
  felt: "green",
  colour_blind: false,
  large_print: false,
  left_handed: false,
  tap: "move",
  animation: "normal",
  sound: true,
  autoplay: true,
  in_order: false,
  highlight_needed: false,
};

/** @typedef {typeof DEFAULTS} Preferences */

/** Choices that have not reached the account yet, and so come before it. theme.js reads it too. */
const UNSENT = "unsent-preferences";

const onAccount = JSON.parse(document.getElementById("preferences")?.textContent ?? "{}");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const changes = new EventTarget();
/** One request at a time, so that the last choice is the one that stands. */
let sending = Promise.resolve();

/** @type {Preferences} */
export const preferences = {
  ...DEFAULTS,
  ...recall("preferences"),
  ...onAccount,
  ...recall(UNSENT),
};

sendChoices();
addEventListener("online", () => sendChoices());

/** @param {Partial<Preferences>} choice */
export function choose(choice) {
  Object.assign(preferences, choice);
  remember("preferences", { ...recall("preferences"), ...choice });
  const { dataset } = document.documentElement;
  if (preferences.theme === "system") delete dataset.theme;
  else dataset.theme = preferences.theme;
  dataset.felt = preferences.felt;
  changes.dispatchEvent(new Event("change"));
  remember(UNSENT, { ...recall(UNSENT), ...choice });
  sendChoices(choice);
}

/** @param {Partial<Preferences>} [latest] Sent even where the browser stores nothing. */
function sendChoices(latest) {
  sending = sending.then(async () => {
    const unsent = recall(UNSENT);
    if (!unsent && !latest) return;
    try {
      await api("PATCH", "me/preferences/", { ...latest, ...unsent }, { keepalive: true });
    } catch (error) {
      // A visitor is refused: they have no account, and the choice holds in this browser anyway.
      if (error instanceof ApiError && error.isTemporary) return;
    }
    if (JSON.stringify(recall(UNSENT)) === JSON.stringify(unsent)) remember(UNSENT, null);
  });
}

/** Calls `listener` now and after each change. @param {() => void} listener @param {AbortSignal} [signal] */
export function followPreferences(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  reducedMotion.addEventListener("change", listener, { signal });
  listener();
}

/** @returns {import("../board/board.js").Look} */
export function boardLook() {
  const moveMs = { normal: 190, fast: 100 }[preferences.animation] ?? 0;
  return {
    leftHanded: preferences.left_handed,
    colourBlind: preferences.colour_blind,
    largePrint: preferences.large_print,
    moveMs: reducedMotion.matches ? 0 : moveMs,
  };
}

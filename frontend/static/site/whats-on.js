/** Keeps the parts of the home page that are marked data-live fresh, while it is in view. */

import { wireRaceButtons } from "../race/open-room.js";
import { find } from "./dom.js";

const REFRESH_MS = 15_000;
const IDLE_AFTER_MS = 5 * 60_000;
const IDLE_REFRESH_MS = 60_000;

/** Each part as the server last wrote it, by id. @type {Map<string, string>} */
const written = new Map();
let touchedAt = Date.now();
let timer = 0;
let request = new AbortController();

function schedule() {
  clearTimeout(timer);
  request.abort();
  const idle = Date.now() - touchedAt > IDLE_AFTER_MS;
  timer = setTimeout(refresh, idle ? IDLE_REFRESH_MS : REFRESH_MS);
}

async function refresh() {
  schedule();
  if (document.hidden) return;
  request = new AbortController();
  const { signal } = request;
  try {
    const response = await fetch("/whats-on/", { signal });
    if (!response.ok) throw new Error(response.statusText);
    show(new DOMParser().parseFromString(await response.text(), "text/html"));
    find("#out-of-date").hidden = true;
  } catch {
    if (!signal.aborted) find("#out-of-date").hidden = false;
  }
}

/** @param {Document} fresh */
function show(fresh) {
  if (document.querySelector("[aria-busy=true], :modal, [data-live] :active")) return;
  const [was, is] = [document, fresh].map((page) => find("[data-state]", page).dataset.state);
  const typing = document.querySelector("input:not([type=hidden], :placeholder-shown)");
  // A new day, or a game or a sign-in somewhere else.
  if (was !== is && !typing) return location.reload();

  for (const part of fresh.querySelectorAll("[data-live]")) {
    if (written.get(part.id) === part.outerHTML) continue;
    written.set(part.id, part.outerHTML);
    replace(find(`#${part.id}`), part);
  }
}

/** Focus stays on the same link or button. @param {Element} old @param {Element} part */
function replace(old, part) {
  /** @param {Element} control */
  const keyOf = (control) => control.id || control.getAttribute("href");
  const focused = old.querySelector(":focus");
  old.replaceWith(part);
  wireRaceButtons(part);
  const same = [...part.querySelectorAll("a, button")].find(
    (control) => focused && keyOf(control) === keyOf(focused),
  );
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}

function touch() {
  const wasIdle = Date.now() - touchedAt > IDLE_AFTER_MS;
  touchedAt = Date.now();
  if (wasIdle) refresh();
}

for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, touch);
document.addEventListener("visibilitychange", refresh);
document.addEventListener("notice", refresh);
addEventListener("online", refresh);
// A reload would cancel the navigation.
addEventListener("beforeunload", schedule);
schedule();

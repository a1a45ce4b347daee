/** Keeps the parts of the home page that are marked data-live fresh, while it is in view. */

import { wireRaceButtons } from "../race/open-room.js";
import { find } from "./dom.js";
import { showTimes } from "./times.js";

const REFRESH_MS = 15_000;
const IDLE_AFTER_MS = 2 * 60_000;
/** For an idle page, and for tournaments, which change slowly and cost the most to list. */
const SLOW_REFRESH_MS = 60_000;

/** Each part as the server last wrote it, by id. @type {Map<string, string>} */
const written = new Map();
let touchedAt = Date.now();
let tournamentsAt = Date.now();
let timer = 0;
let request = new AbortController();

function schedule() {
  clearTimeout(timer);
  request.abort();
  const idle = Date.now() - touchedAt > IDLE_AFTER_MS;
  timer = setTimeout(refresh, idle ? SLOW_REFRESH_MS : REFRESH_MS);
}

async function refresh() {
  schedule();
  if (document.hidden) return;
  request = new AbortController();
  const { signal } = request;
  const all = Date.now() - tournamentsAt >= SLOW_REFRESH_MS;
  try {
    const response = await fetch(all ? "/whats-on/?tournaments" : "/whats-on/", { signal });
    if (!response.ok) throw new Error(response.statusText);
    show(new DOMParser().parseFromString(await response.text(), "text/html"));
    if (all) tournamentsAt = Date.now();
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
  showTimes(part);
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

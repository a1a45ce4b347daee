/** The form that makes or edits a tournament or a series. It sends what the API takes. */

import { api } from "../site/api.js";
import { embedded, find, h } from "../site/dom.js";
import { messageOf } from "../site/format.js";
import { _, ngettext } from "../site/i18n.js";
import { whileBusy } from "../site/toast.js";

const MINUTE = 60;
/** Finding 48 deals of one difficulty takes the solver a while. */
const PATIENCE_MS = 120_000;
const USUAL = { repeat: "", break_s: 30, time_limit_s: 5 * MINUTE };
/** @type {Record<string, Record<string, unknown>>} */
const PRESETS = {
  arena: { ...USUAL, format: "open", deals: 24, duration_s: 30 * MINUTE },
  league: {
    format: "open",
    deals: 5,
    duration_s: 7 * 24 * 60 * MINUTE,
    time_limit_s: 15 * MINUTE,
    repeat: "weekly",
  },
  rounds: { ...USUAL, format: "rounds", deals: 5 },
  knockout: { ...USUAL, format: "knockout", deals: 4 },
};

/** @type {HTMLFormElement} */
const form = find("#terms");
/** The tournament or series being edited, as the API has it. */
const stored = embedded("stored");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));

/** @param {Record<string, unknown>} values */
function setFields(values) {
  for (const [name, value] of Object.entries(values)) {
    const input = field(name);
    const text = String(value ?? "");
    if (input?.type === "checkbox") input.checked = Boolean(value);
    else if (input) input.value = text;
    // The API takes any length of time, and editing must not change one unasked.
    if (input && input.value !== text && typeof value === "number")
      input.append(
        h(
          "option",
          { value, selected: true },
          ngettext("%(count)s second", "%(count)s seconds", value),
        ),
      );
  }
  showWhatApplies();
}

function showWhatApplies() {
  const applies = [
    field("format")?.value === "open" ? "open" : "rounds",
    field("repeat")?.value ? "series" : "once",
  ];
  for (const part of form.querySelectorAll("[data-when]")) {
    const hidden = !applies.includes(part.getAttribute("data-when") ?? "");
    part.toggleAttribute("hidden", hidden);
    part.querySelector("input, select")?.toggleAttribute("disabled", hidden);
  }
}

/** As a `datetime-local` field holds it. @param {Date} date */
function onTheWall(date) {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {string} name */
function usePreset(name) {
  setFields(PRESETS[name]);
  for (const button of document.querySelectorAll("[data-preset]"))
    button.ariaPressed = String(button.getAttribute("data-preset") === name);
}

function asked() {
  const { start, audience, format, repeat, official, ...rest } = Object.fromEntries(
    [...new FormData(form)].map(([name, value]) => [name, String(value)]),
  );
  const [visibility, club] = audience?.split(":") ?? [];
  const [first_day, local_time] = start.split("T");
  const isMoved = !stored || repeat || start !== onTheWall(new Date(stored.starts_at));
  return {
    ...rest,
    ...(repeat ? { repeat, first_day, local_time } : isMoved && { starts_at: new Date(start) }),
    format: format === "open" ? "open" : "rounds",
    knockout: format === "knockout",
    allow_undo: "allow_undo" in rest,
    difficulty: rest.difficulty || null,
    broadcast_delay_s: rest.broadcast_delay_s || null,
    official: Boolean(official),
    visibility,
    club,
  };
}

async function save() {
  const refusal = find("#refusal");
  const kind = field("repeat")?.value ? "series" : "tournaments";
  const patience = { signal: AbortSignal.timeout(PATIENCE_MS) };
  refusal.hidden = true;
  try {
    const { code } = stored
      ? await api("PATCH", `${kind}/${stored.code}/`, asked(), patience)
      : await api("POST", `${kind}/`, asked(), patience);
    location.replace(`/${kind}/${code}/`);
  } catch (error) {
    refusal.textContent = messageOf(error);
    refusal.hidden = false;
  }
}

find("#own-zone").textContent = _("Your time, %(zone)s", { zone: ownZone.replaceAll("_", " ") });
if (stored) {
  setFields({
    ...stored,
    deals: stored.deal_count,
    format: stored.knockout ? "knockout" : stored.format,
    audience: stored.visibility,
    break_s: stored.break_s || USUAL.break_s,
    start: stored.repeat
      ? `${stored.first_day}T${stored.local_time}`
      : onTheWall(new Date(stored.starts_at)),
  });
} else {
  const step = 5 * MINUTE * 1000;
  const club = new URLSearchParams(location.search).get("club");
  setFields({
    start: onTheWall(new Date((Math.ceil(Date.now() / step) + 1) * step)),
    zone: ownZone,
  });
  if (form.querySelector(`[value="club:${CSS.escape(club ?? "")}"]`))
    setFields({ audience: `club:${club}` });
  usePreset("arena");
}
for (const button of document.querySelectorAll("[data-preset]"))
  button.addEventListener("click", () => usePreset(button.getAttribute("data-preset") ?? ""));
form.addEventListener("change", showWhatApplies);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(find(".primary", form), save);
});

/** The rush: its start, its three minutes, its result and its board. */

import { ApiError, api } from "../site/api.js";
import {
  actionButton,
  emptyState,
  icon,
  keepFresh,
  onPress,
  playerName,
} from "../site/components.js";
import { confirmed } from "../site/dialogs.js";
import { fill, find, h } from "../site/dom.js";
import { messageOf } from "../site/format.js";
import { _, ngettext, pgettext, withElements } from "../site/i18n.js";
import { figures, marks, signUpNote } from "./figures.js";
import { loading, say, showOverview, table, wordsFor } from "./table.js";

/**
 * @typedef {object} Rush
 * @property {number} remaining_ms
 * @property {number} score
 * @property {number} misses_left
 * @property {boolean[]} results
 * @property {number} number
 * @property {import("./table.js").Task | null} puzzle
 * @property {string[]} puzzles
 */
/** @typedef {{rank: number, username: string, value: number, listed: boolean}} Row */

const PERIODS = { today: _("Today"), week: _("This week"), all: _("All time") };
const ROWS_SHOWN = 10;
/** Long enough to see the card land. */
const BETWEEN_MS = 350;

let timer = 0;
/** @type {ReturnType<typeof board> | undefined} */
let standings;

export async function openRush() {
  show((await api("GET", "puzzles/rush/")).rush);
}

/** @param {Rush | null} rush */
function show(rush) {
  clearTimeout(timer);
  if (!rush?.puzzle) return overview(rush);
  timer = setTimeout(() => loading(openRush), rush.remaining_ms + 50);
  table.ask(rush.puzzle, (moves) => answer(rush, moves), rush.remaining_ms);
  const last = rush.results.at(-1);
  const [title, text] = wordsFor(rush.puzzle);
  const sofar = last
    ? ngettext("Right. %(count)s solved.", "Right. %(count)s solved.", rush.score)
    : ngettext(
        "That was a miss. %(count)s solved.",
        "That was a miss. %(count)s solved.",
        rush.score,
      );
  say(
    last === undefined ? "" : last ? "right" : "wrong",
    title,
    last === undefined ? text : sofar,
    actionButton(_("Skip, for a miss"), () => answer(rush, [])),
    actionButton(_("Stop"), stop, { style: "quiet" }),
  );
  fill(
    find("#extra"),
    figures(
      [pgettext("how many puzzles", "Solved"), rush.score],
      [_("Misses left"), rush.misses_left],
    ),
    marks(rush.results.map((solved) => ({ solved }))),
  );
}

/** @param {Rush} rush @param {string[]} moves */
async function answer(rush, moves) {
  try {
    /** @type {Rush} */
    const next = await api("POST", "puzzles/rush/answer/", { number: rush.number, moves });
    clearTimeout(timer);
    const remaining_ms = Math.max(0, next.remaining_ms - BETWEEN_MS);
    timer = setTimeout(show, BETWEEN_MS, { ...next, remaining_ms });
  } catch (error) {
    // It has ended, or gone on in another tab.
    if (error instanceof ApiError && error.status === 409) return loading(openRush);
    const again = actionButton(_("Send it again"), () => answer(rush, moves), { style: "primary" });
    say("wrong", _("Your answer was not checked"), messageOf(error), again);
  }
}

async function stop() {
  const words = {
    title: _("Stop this rush?"),
    text: _("Your score stands."),
    yes: _("Stop"),
    no: _("Go on"),
  };
  if (await confirmed(words)) show((await api("POST", "puzzles/rush/stop/")).rush);
}

/** @param {Rush | null} rush */
function overview(rush) {
  const label = rush ? _("Rush again") : _("Start the rush");
  const start = h("button", { class: "button accent large" }, icon("bolt"), label);
  onPress(start, async () => show(await api("POST", "puzzles/rush/")));
  const answered = rush?.puzzles.map((puzzle, i) => ({ puzzle, solved: rush.results[i] }));
  const result =
    rush &&
    h(
      "div",
      { class: "rush-result", role: "status" },
      h(
        "p",
        {},
        ...withElements(_("Your last rush: %(score)s"), {
          score: h(
            "strong",
            {},
            ngettext("%(count)s puzzle solved", "%(count)s puzzles solved", rush.score),
          ),
        }),
      ),
      marks(answered ?? []),
      !!answered?.length && h("p", { class: "small" }, _("Open any of them to see its answer.")),
    );
  const intro = h(
    "section",
    { class: "rush-intro felt stack" },
    h("h2", {}, _("Three minutes, three misses")),
    h("p", {}, _("Solve as many as you can. Each is a little harder than the last.")),
    result,
    start,
  );
  if (standings) standings.refresh();
  standings ??= board();
  showOverview(h("div", { class: "tiles rush-tiles" }, intro, standings.element), signUpNote());
}

function board() {
  let period = "week";
  const rows = h("div", {}, h("p", { class: "loading" }, _("Loading…")));
  const load = () => api("GET", `leaderboards/rush/?period=${period}`);
  const refresh = keepFresh(rows, load, drawBoard, 30_000);
  const tabs = Object.entries(PERIODS).map(([name, label]) => {
    const onclick = () => {
      period = name;
      for (const each of tabs) each.ariaPressed = String(each === tab);
      refresh();
    };
    const tab = h("button", { "aria-pressed": String(name === period), onclick }, label);
    return tab;
  });
  const periods = h(
    "div",
    { class: "tabs", role: "group", "aria-label": pgettext("of time", "Period") },
    ...tabs,
  );
  const head = h("div", { class: "panel-head" }, h("h2", {}, _("Best rushes")), periods);
  return { element: h("section", { class: "panel stack" }, head, rows), refresh };
}

/** @param {{results: Row[], me: Row | null}} page */
function drawBoard({ results, me }) {
  const top = results.slice(0, ROWS_SHOWN);
  const shown = me && !top.some(({ username }) => username === me.username) ? [...top, me] : top;
  if (!shown.length) return [emptyState("trophy", _("Nobody has a score yet. Set the first."))];
  const number = { class: "number" };
  const rows = shown.map(({ rank, username, value, listed }) =>
    h(
      "tr",
      { class: username === me?.username && "mine" },
      h("td", {}, listed ? rank : `(${rank})`),
      h(
        "td",
        {},
        listed ? playerName({ username, name: username, guest: false }) : _("You, unlisted"),
      ),
      h("td", number, value),
    ),
  );
  const head = [
    h("th", {}, pgettext("on a board", "Rank")),
    h("th", {}, _("Player")),
    h("th", number, pgettext("how many puzzles", "Solved")),
  ];
  const body = [h("thead", {}, h("tr", {}, ...head)), h("tbody", {}, ...rows)];
  return [h("table", { class: "data-table" }, ...body)];
}

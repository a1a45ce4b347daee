/** /puzzles/ and its tabs: rated puzzles, the daily one, the rush and the player's own mistakes. */

import { ApiError, api } from "../site/api.js";
import { actionButton, badge, emptyState, icon, listRow } from "../site/components.js";
import { fill, find, h } from "../site/dom.js";
import { plural } from "../site/format.js";
import { share } from "../site/share.js";
import { recall, remember } from "../site/storage.js";
import { toastError } from "../site/toast.js";
import { figures, marks, signUpNote } from "./figures.js";
import { openRush } from "./rush.js";
import { present } from "./solving.js";
import { loading, showOverview } from "./table.js";

/** @import { Puzzle } from "./solving.js" */
/** @typedef {{id: string, game: string, deal: number | null, ended_at: string, opened: boolean, solved: boolean | null}} Mistake */

const KINDS = { "": "Both kinds", save: "Save the game", finish: "Win in the fewest moves" };
const COST =
  "Trying one is help, as a review is: your running and later games on that deal are marked as assisted, and stay off the leaderboards.";

const keptKind = recall("puzzle-kind");
let kind = Object.hasOwn(KINDS, keptKind) ? keptKind : "";
/** A link within the page, such as the skip link, makes a step of history too. */
let pathOnShow = "";

/** @param {string} href @param {string} label @param {string} [style] */
const link = (href, label, style = "") => h("a", { class: `button small ${style}`, href }, label);

/** @param {"pushState" | "replaceState"} how @param {string} id */
function setAddress(how, id) {
  pathOnShow = `/puzzles/${id}/`;
  history[how](null, "", pathOnShow);
}

/** @param {"pushState" | "replaceState"} how */
async function takeNext(how) {
  try {
    const puzzle = await api("POST", "puzzles/next/", { kind: kind || null });
    setAddress(how, puzzle.id);
    showRated(puzzle);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "none_left")) throw error;
    const again = actionButton("Look again", () => takeNext(how));
    showOverview(emptyState("trophy", error.message, kindField(), again));
  }
}

/** @param {Puzzle} puzzle */
function showRated(puzzle) {
  const next = () => takeNext("pushState");
  const onResult = () => showProgress(puzzle).catch(toastError);
  present(puzzle, {
    onward: (style) => actionButton("Next puzzle", next, { style }),
    skip: () => actionButton("Skip", next),
    onResult,
  });
  onResult();
}

/** @param {Puzzle} puzzle */
async function showProgress(puzzle) {
  const { rating, tried, solves, recent } = await api("GET", "puzzles/progress/");
  const url = `${location.origin}/puzzles/${puzzle.id}/`;
  const send = () => share({ text: "A FreeCell puzzle:", url }, "The link is copied.");
  fill(
    find("#extra"),
    figures({ "Your rating": rating, "This puzzle": puzzle.rating, Solved: `${solves}/${tried}` }),
    marks(recent.toReversed()),
    kindField(),
    h("div", { class: "actions" }, actionButton("Share this puzzle", send)),
    h("p", { class: "muted small" }, "Your first answer is rated. Every answer is proved."),
    signUpNote(),
  );
}

function kindField() {
  const options = Object.entries(KINDS).map(([value, label]) =>
    h("option", { value, selected: value === kind }, label),
  );
  const onchange = () => {
    kind = select.value;
    remember("puzzle-kind", kind || null);
  };
  const select = h("select", { onchange }, ...options);
  return h("label", { class: "field" }, h("span", {}, "Next puzzles"), select);
}

async function openDaily() {
  const daily = await api("GET", "puzzles/daily/");
  /** @param {{tried: number, solves: number}} counts */
  const showCounts = ({ tried, solves }) =>
    fill(
      find("#extra"),
      figures({
        Day: dayOf(daily.day, "UTC"),
        Rating: daily.rating,
        "Solved by": `${solves} of ${tried}`,
      }),
      h(
        "p",
        { class: "muted small" },
        "Everyone gets this one today. The next comes at 00:00 UTC.",
      ),
      signUpNote(),
    );
  present(daily, {
    onward: (style) => link("/puzzles/", "More puzzles", style),
    onResult: () => api("GET", "puzzles/daily/").then(showCounts, toastError),
  });
  showCounts(daily);
}

/** @param {string} time @param {string} [timeZone] */
const dayOf = (time, timeZone) =>
  new Date(time).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone });

async function openMistakes() {
  /** @type {{results: Mistake[]}} */
  const { results } = await api("GET", "puzzles/mistakes/");
  const none = emptyState(
    "flag",
    "When a move of yours loses a game, the position before it comes here, about a minute after the game ends.",
    link("/play/", "Play a game", "primary"),
  );
  const content = results.length
    ? [h("p", { class: "notice warning" }, COST), h("ul", { class: "rows" }, ...results.map(row))]
    : [none];
  const title = results.length ? `${plural(results.length, "position")} where` : "Where";
  const heading = h("h2", {}, `${title} you lost a game`);
  showOverview(h("section", { class: "panel stack" }, heading, ...content));
}

/** @param {Mistake} mistake */
function row({ id, game, deal, ended_at, opened, solved }) {
  const name = deal ? `Deal #${deal}` : "A pasted layout";
  const open = async () => {
    const puzzle = await api("POST", `puzzles/${id}/open/`);
    setAddress("pushState", id);
    showMistake(puzzle);
  };
  return listRow(
    h("span", { class: "avatar" }, icon("flag")),
    h("a", { class: "name", href: `/games/${game}/` }, name),
    dayOf(ended_at),
    solved !== null && (solved ? badge("Solved", "success") : badge("Missed", "error")),
    actionButton(opened ? "Open" : "Try it, as help", open, { about: name }),
  );
}

/** @param {Puzzle} puzzle */
function showMistake(puzzle) {
  present(puzzle, { onward: (style) => link("/puzzles/mistakes/", "Your mistakes", style) });
  fill(
    find("#extra"),
    h("p", { class: "muted small" }, "This one is unrated, and counts as help with its deal."),
    h("div", { class: "actions" }, link(`/games/${puzzle.game}/`, "See the game")),
  );
}

async function open() {
  pathOnShow = location.pathname;
  const [, , name] = pathOnShow.split("/");
  if (!name) return takeNext("replaceState");
  if (name === "daily") return openDaily();
  if (name === "rush") return openRush();
  if (name === "mistakes") return openMistakes();
  const puzzle = await api("GET", `puzzles/${name}/`);
  return puzzle.game ? showMistake(puzzle) : showRated(puzzle);
}

addEventListener("popstate", () => location.pathname === pathOnShow || loading(open));
loading(open);

/** /puzzles/ and its tabs: rated puzzles, the daily one, the rush and the player's own mistakes. */

import { ApiError, api } from "../site/api.js";
import { actionButton, badge, emptyState, icon, listRow } from "../site/components.js";
import { fill, find, h } from "../site/dom.js";
import { _, ngettext, number, pgettext } from "../site/i18n.js";
import { share } from "../site/share.js";
import { recall, remember } from "../site/storage.js";
import { localDay } from "../site/times.js";
import { toastError } from "../site/toast.js";
import { figures, marks, signUpNote } from "./figures.js";
import { openRush } from "./rush.js";
import { present } from "./solving.js";
import { loading, showOverview } from "./table.js";

/** @import { Puzzle } from "./solving.js" */
/** @typedef {{id: string, game: string, deal: number | null, ended_at: string, opened: boolean, solved: boolean | null}} Mistake */

const KINDS = {
  "": _("Both kinds"),
  save: pgettext("a puzzle: rescue it from being lost", "Save the game"),
  finish: _("Win in the fewest moves"),
};
const COST = _(
  "Trying one is help, as a review is: your running and later games on that deal are marked as assisted, and stay off the leaderboards.",
);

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
    const again = actionButton(_("Look again"), () => takeNext(how));
    showOverview(emptyState("trophy", error.message, kindField(), again));
  }
}

/** @param {Puzzle} puzzle */
function showRated(puzzle) {
  const next = () => takeNext("pushState");
  const onResult = () => showProgress(puzzle).catch(toastError);
  present(puzzle, {
    onward: (style) => actionButton(_("Next puzzle"), next, { style }),
    skip: () => actionButton(_("Skip"), next),
    onResult,
  });
  onResult();
}

/** @param {Puzzle} puzzle */
async function showProgress(puzzle) {
  const { rating, tried, solves, recent } = await api("GET", "puzzles/progress/");
  const url = `${location.origin}/puzzles/${puzzle.id}/`;
  const send = () => share({ text: _("A FreeCell puzzle:"), url }, _("The link is copied."));
  fill(
    find("#extra"),
    figures(
      [_("Your rating"), rating],
      [_("This puzzle"), puzzle.rating],
      [pgettext("how many puzzles", "Solved"), `${number(solves)}/${number(tried)}`],
    ),
    marks(recent.toReversed()),
    kindField(),
    h("div", { class: "actions" }, actionButton(_("Share this puzzle"), send)),
    h("p", { class: "muted small" }, _("Your first answer is rated. Every answer is proved.")),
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
  return h("label", { class: "field" }, h("span", {}, _("Next puzzles")), select);
}

async function openDaily() {
  const daily = await api("GET", "puzzles/daily/");
  /** @param {{tried: number, solves: number}} counts */
  const showCounts = ({ tried, solves }) =>
    fill(
      find("#extra"),
      figures(
        [_("Day"), localDay(daily.day, "MMMd")],
        [_("Rating"), daily.rating],
        [
          _("Solved by"),
          _("%(solved)s of %(tried)s", { solved: number(solves), tried: number(tried) }),
        ],
      ),
      h(
        "p",
        { class: "muted small" },
        _("Everyone gets this one today. The next comes at 00:00 UTC."),
      ),
      signUpNote(),
    );
  present(daily, {
    onward: (style) => link("/puzzles/", _("More puzzles"), style),
    onResult: () => api("GET", "puzzles/daily/").then(showCounts, toastError),
  });
  showCounts(daily);
}

async function openMistakes() {
  /** @type {{results: Mistake[]}} */
  const { results } = await api("GET", "puzzles/mistakes/");
  const none = emptyState(
    "flag",
    _(
      "When a move of yours loses a game, the position before it comes here, about a minute after the game ends.",
    ),
    link("/play/", _("Play a game"), "primary"),
  );
  const content = results.length
    ? [h("p", { class: "notice warning" }, COST), h("ul", { class: "rows" }, ...results.map(row))]
    : [none];
  const title = results.length
    ? ngettext(
        "%(count)s position where you lost a game",
        "%(count)s positions where you lost a game",
        results.length,
      )
    : _("Where you lost a game");
  const heading = h("h2", {}, title);
  showOverview(h("section", { class: "panel stack" }, heading, ...content));
}

/** @param {Mistake} mistake */
function row({ id, game, deal, ended_at, opened, solved }) {
  const name = deal ? _("Deal #%(deal)s", { deal }) : _("A pasted layout");
  const open = async () => {
    const puzzle = await api("POST", `puzzles/${id}/open/`);
    setAddress("pushState", id);
    showMistake(puzzle);
  };
  return listRow(
    h("span", { class: "avatar" }, icon("flag")),
    h("a", { class: deal ? "name mistake-deal" : "name", href: `/games/${game}/` }, name),
    localDay(ended_at, "MMMd"),
    solved !== null && (solved ? badge(_("Solved"), "success") : badge(_("Missed"), "error")),
    actionButton(opened ? pgettext("verb", "Open") : _("Try it, as help"), open, { about: name }),
  );
}

/** @param {Puzzle} puzzle */
function showMistake(puzzle) {
  present(puzzle, { onward: (style) => link("/puzzles/mistakes/", _("Your mistakes"), style) });
  fill(
    find("#extra"),
    h("p", { class: "muted small" }, _("This one is unrated, and counts as help with its deal.")),
    h("div", { class: "actions" }, link(`/games/${puzzle.game}/`, _("See the game"))),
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

import { ApiError, api } from "../site/api.js";
import { fill, h } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { _, ngettext, number, pgettext } from "../site/i18n.js";
import { shareDaily } from "./share.js";

/**
 * @typedef {{by: "time" | "moves", rank: number, is_this_game: boolean, url: string}} Place
 * @typedef {object} Standing
 * @property {string} state
 * @property {string} detail
 * @property {Place[]} places
 * @property {number | null} streak
 * @property {{label: string, current: number, best: number} | null} difficulty_streak
 * @property {string | null} share_text
 */

const ASK_AGAIN_MS = { first: 500, whileRated: 4000, longest: 8000 };

/** @param {import("../game/records.js").Game} game @param {import("../game/types.js").WinScreen} screen */
export async function showStanding(game, screen, wait = ASK_AGAIN_MS.first, shown = "") {
  const { section, shareWith } = screen;
  // The server may not have it yet, and would say the same.
  if (game.offline) {
    section.dataset.standing = "offline";
    const words = _("Played offline. The server did not time it, so it is not ranked.");
    return fill(section, h("p", { class: "muted small" }, words));
  }
  const askAgain = (answer = "") => {
    const longer = Math.min(wait * 2, ASK_AGAIN_MS.longest);
    setTimeout(() => section.isConnected && showStanding(game, screen, longer, answer), wait);
  };
  try {
    /** @type {Standing} */
    const standing = await api("GET", `games/${game.id}/standing/`);
    const answer = JSON.stringify(standing);
    section.dataset.standing = standing.state;
    // A screen reader would read the same words again.
    if (answer !== shown)
      fill(section, figures(standing), byDifficulty(standing), explanation(standing));
    const text = standing.share_text;
    // The usual link leads to the replay, which nobody else can open until the day is over.
    if (text) shareWith(() => shareDaily(text));
    // The win screen has just asked for the deal's par, which also rates it.
    const isBeingRated = game.deal && standing.streak && !standing.difficulty_streak;
    if (standing.state === "pending" || (isBeingRated && wait < ASK_AGAIN_MS.whileRated))
      askAgain(answer);
  } catch (error) {
    if (error instanceof ApiError && error.isTemporary) askAgain();
    section.dataset.standing = "failed";
    fill(
      section,
      h("p", { class: "muted small" }, _("Your win is saved. Its rank could not be loaded.")),
    );
  }
}

/** @param {Standing} standing */
function byDifficulty({ difficulty_streak: streak }) {
  if (!streak) return null;
  const facts = [
    streak.label,
    ngettext("%(count)s win in a row", "%(count)s wins in a row", streak.current),
    pgettext("streak", "best %(best)s", { best: number(streak.best) }),
  ];
  return h("p", { class: "small" }, facts.join(" · "));
}

/** @param {Standing} standing */
function figures({ places, streak }) {
  const figure = (/** @type {string} */ name, /** @type {Node | string} */ value) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value));
  const ofThisGame = { time: _("By time"), moves: _("By moves") };
  const ofTheBest = { time: _("Best by time"), moves: _("Best by moves") };
  const all = places.map(({ by, rank, is_this_game, url }) =>
    figure((is_this_game ? ofThisGame : ofTheBest)[by], h("a", { href: url }, ordinal(rank))),
  );
  if (streak) all.push(figure(_("Streak"), number(streak)));
  return all.length > 0 && h("dl", { class: "key-figures result" }, ...all);
}

/** @param {Standing} standing */
function explanation({ state, detail, places }) {
  if (state === "guest" && places.length > 0) {
    const next = encodeURIComponent(places[0].url);
    const link = h(
      "a",
      { href: `/accounts/signup/?next=${next}` },
      _("Sign up to take your place."),
    );
    return h("p", { class: "muted small" }, _("That is where you would stand."), " ", link);
  }
  if (state === "held" || state === "voided") {
    const link = h("a", { href: "/notices/" }, _("See why"));
    return h("p", { class: "notice warning small" }, `${detail} `, link);
  }
  return detail !== "" && h("p", { class: "muted small" }, detail);
}

import { ApiError, api } from "../site/api.js";
import { fill, h } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { _, number } from "../site/i18n.js";
import { shareDaily } from "./share.js";

/**
 * @typedef {{by: "time" | "moves", rank: number, is_this_game: boolean, url: string}} Place
 * @typedef {object} Standing
 * @property {string} state
 * @property {string} detail
 * @property {Place[]} places
 * @property {number | null} streak
 * @property {string | null} share_text
 */

const ASK_AGAIN_MS = { first: 500, longest: 8000 };

/** @param {string} id @param {import("../game/types.js").WinScreen} screen */
export async function showStanding(id, screen, wait = ASK_AGAIN_MS.first) {
  const { section, shareWith } = screen;
  const askAgain = () => {
    const longer = Math.min(wait * 2, ASK_AGAIN_MS.longest);
    setTimeout(() => section.isConnected && showStanding(id, screen, longer), wait);
  };
  try {
    /** @type {Standing} */
    const standing = await api("GET", `games/${id}/standing/`);
    section.dataset.standing = standing.state;
    fill(section, figures(standing), explanation(standing));
    const text = standing.share_text;
    // The usual link leads to the replay, which nobody else can open until the day is over.
    if (text) shareWith(() => shareDaily(text));
    if (standing.state === "pending") askAgain();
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

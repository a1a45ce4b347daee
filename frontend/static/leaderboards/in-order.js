/** A player's progress in order: the server's, or without a connection this browser's copy. */

import { ApiError, api, siteAnswers } from "../site/api.js";
import { keysAfter, recall, remember } from "../site/storage.js";

/**
 * @typedef {object} Progress
 * @property {number[]} upcoming The next few hundred deals.
 * @property {number} done
 * @property {number} total
 * @property {number[]} milestones
 * @property {number[]} unsent Won in this browser, which the server may not know yet.
 * @property {boolean} [isGuess] The server has never been asked.
 */

export const LAST_CLASSIC = 32000;

const { player = "", guest } = document.body.dataset;
/** A visitor becomes a guest without a new page, so a guest's copy may still have no name. */
const ours = () =>
  recall(`in-order:${player}`) ?? (guest === undefined ? null : recall("in-order:"));

/** @returns {Progress} */
export const keptProgress = () =>
  ours() ?? {
    upcoming: Array.from({ length: 300 }, (_, index) => index + 1),
    done: 0,
    total: LAST_CLASSIC - 1,
    milestones: [],
    unsent: [],
    isGuess: true,
  };

/** @returns {Promise<Progress>} */
export async function loadProgress() {
  // Asked first, since a game may be sent while the answer is on its way.
  const isBehind = keysAfter("offline:").length + keysAfter("unsaved:").length > 0;
  if (!(await siteAnswers())) return keptProgress();
  try {
    const { username, upcoming, done, total, milestones } = await api("GET", "in-order/");
    const wins = isBehind ? keptProgress().unsent : [];
    const progress = wins.reduce(afterWinning, { upcoming, done, total, milestones, unsent: [] });
    if (player && player !== username) return progress; // The session has changed hands.
    for (const other of keysAfter("in-order:")) remember(`in-order:${other}`, null);
    remember(`in-order:${player}`, progress);
    return progress;
  } catch (error) {
    if (error instanceof ApiError && error.isTemporary) return keptProgress();
    throw error;
  }
}

/** Harmless the second time. @param {import("../game/records.js").Game} game */
export function noteWin({ deal, free_cells, imported }) {
  if (!deal || free_cells !== 4 || imported) return;
  const kept = keptProgress();
  if (kept.upcoming.includes(deal)) remember(`in-order:${player}`, afterWinning(kept, deal));
}

/** @param {Progress} progress @param {number} deal @returns {Progress} */
function afterWinning(progress, deal) {
  if (!progress.upcoming.includes(deal)) return progress;
  return {
    ...progress,
    upcoming: progress.upcoming.filter((other) => other !== deal),
    done: progress.done + 1,
    unsent: [...progress.unsent, deal],
  };
}

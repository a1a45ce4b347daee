/** Requests to the solver. */

import { ApiError, api } from "../site/api.js";
import { _, ngettext } from "../site/i18n.js";

/** Long enough for a new server to compile the solver, and for the review of a long game. */
const TIMEOUT_MS = 90_000;
const TRIES_WHEN_BUSY = 4;

/**
 * As `api`, but patient with a solver that is starting or busy.
 * @param {"GET" | "POST"} method @param {string} path @param {unknown} [body]
 */
export async function ask(method, path, body) {
  for (let tries = 1; ; tries++) {
    try {
      return await api(method, path, body, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    } catch (error) {
      const busy = error instanceof ApiError && error.code === "solver_busy";
      if (!busy || tries === TRIES_WHEN_BUSY) throw error;
      await new Promise((resume) => setTimeout(resume, 1000 + Math.random() * 500));
    }
  }
}

/**
 * @typedef {object} Facts What anyone may know of a deal without it counting as help.
 * @property {"winnable" | "lost" | "unknown"} verdict
 * @property {number | null} par
 * @property {number | null} fewest_cells
 * @property {string | null} difficulty
 */

/** @param {number} deal @returns {Promise<Facts>} */
export const factsOf = (deal) => ask("GET", `deals/${deal}/facts/`);

/** "12 over par (34)" @param {number} moves @param {number} par */
export function againstPar(moves, par) {
  if (moves === par) return _("Level with par (%(par)s)", { par });
  return moves > par
    ? ngettext("%(count)s over par (%(par)s)", "%(count)s over par (%(par)s)", moves - par, { par })
    : ngettext("%(count)s under par (%(par)s)", "%(count)s under par (%(par)s)", par - moves, {
        par,
      });
}

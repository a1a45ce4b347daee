/** The solver at the solo table. All but this file is fetched on first use. */

import { api } from "../site/api.js";
import { toastError } from "../site/toast.js";

/** Says so above the deal's number. @param {import("../game/table.js").Table} table @param {boolean} assisted */
export function showAssisted(table, assisted) {
  table.part("deal").previousElementSibling?.replaceChildren(assisted ? "Assisted" : "Deal");
}

/** @param {import("../game/table.js").Table} table @param {import("../game/solo.js").Solo} solo */
export function solver(table, solo) {
  const load = () => import("./hints.js");
  table.actions.hint = () => load().then((help) => help.hint(table), toastError);
  table.actions.verdict = () => load().then((help) => help.verdict(table), toastError);
  table.on("start", () => showAssisted(table, !!table.game?.assisted));
  table.on("end", () => load().then((help) => help.offerReview(table), Boolean));

  // "Next deal" makes no wish, and gets the kind of game that was last asked for.
  /** @type {import("../game/solo.js").Wish} */
  let last = {};
  const { create } = solo;
  solo.create = async (wish) => {
    const { deal, difficulty, pool, free_cells } = { ...last, ...wish };
    const kind = { pool, free_cells, difficulty: difficulty === "winnable" ? null : difficulty };
    const proved = difficulty && !deal;
    const game = await (proved
      ? api("POST", "games/winnable/", { ...wish, ...kind })
      : create(wish));
    last = proved ? { difficulty, pool, free_cells } : {};
    return game;
  };
}

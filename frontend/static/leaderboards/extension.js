/** A game's standing and "in order" at the solo table. The rest is fetched on first use. */

import { lazily } from "../site/api.js";
import { h } from "../site/dom.js";
import { preferences } from "../site/preferences.js";

const loadStanding = lazily(() => import("./standing.js"));
export const loadInOrder = lazily(() => import("./in-order-table.js"));

/** The table is complete without what cannot be fetched. */
const ignore = () => {};

/** @type {import("../game/types.js").SoloExtension} */
export const standing = {
  async createGame({ pool, ...options }, usual) {
    const inOrder = pool ? pool === "order" : preferences.in_order && !options.deal;
    return inOrder ? (await loadInOrder()).dealNext(options, usual) : usual({ pool, ...options });
  },
  // While there is a connection, so that the order can go on without one.
  onStart: (table) =>
    preferences.in_order && loadInOrder().then((order) => order.begin(table), ignore),
  onWin: ({ game }) => game && loadInOrder().then((order) => order.noteWin(game), ignore),

  fillWinScreen(game, screen) {
    const section = h("div", { class: "in-order-result" });
    screen.section.after(section);
    loadStanding().then(({ showStanding }) => showStanding(game, screen), ignore);
    loadInOrder().then((order) => order.showResult(game, section), ignore);
  },
};

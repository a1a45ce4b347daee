/** What other parts of the site add to the solo table. Each is called once, before the deal. */

import { solver } from "../analysis/extension.js";
import { standing } from "../leaderboards/extension.js";

/** @type {((table: import("./table.js").Table, solo: import("./solo.js").Solo) => void)[]} */
export const extensions = [standing, solver];

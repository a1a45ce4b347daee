/** What other parts of the site add to the solo table. Each is called once, before the deal. */

/** @type {((table: import("./table.js").Table, solo: import("./solo.js").Solo) => void)[]} */
export const extensions = [];

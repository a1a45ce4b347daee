/** The table's offer of the lessons, to someone who has never played here. A move takes it away. */

import { h } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { recall } from "../site/storage.js";

let isDue = !document.body.dataset.player && !recall("lessons");

/** @type {import("../game/types.js").SoloExtension} */
export const lessonsOffer = {
  onChange(table) {
    if (!isDue) return;
    isDue = false;
    const link = h("a", { class: "button small", href: "/learn/" }, _("Learn in five minutes"));
    table.showNotice(h("p", {}, _("New to FreeCell?")), link);
  },
};

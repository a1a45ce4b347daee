/** Draws the cards of the deal whose board is shown. */

import { Miniature } from "../board/miniature.js";
import { embedded, find } from "../site/dom.js";
import { _ } from "../site/i18n.js";

const miniature = new Miniature(find("#deal-layout"));
miniature.show(embedded("deal-position"));
miniature.canvas.ariaLabel = _("The cards as they are dealt");

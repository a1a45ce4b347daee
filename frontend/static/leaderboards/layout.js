/** Draws the cards of the deal whose board is shown. */

import { Miniature } from "../board/miniature.js";
import { embedded, find } from "../site/dom.js";

const miniature = new Miniature(find("#deal-layout"));
miniature.show(embedded("deal-position"));
miniature.canvas.ariaLabel = "The cards as they are dealt";

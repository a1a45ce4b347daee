/** Draws a card of the site's deck in each element marked data-face. */

import { nameOf } from "../cards/cards.js";
import { faceUrl } from "../cards/faces.js";
import { h } from "./dom.js";

for (const holder of document.querySelectorAll("[data-face]")) {
  const card = holder.getAttribute("data-face") ?? "";
  holder.append(h("img", { src: faceUrl(card), alt: nameOf(card) }));
}

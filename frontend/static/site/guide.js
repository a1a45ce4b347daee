/** How to play: the cards of its examples, and deal 1 laid out. */

import { Board } from "../board/board.js";
import { opening } from "../game/rules/play.js";
import { api } from "./api.js";
import { find } from "./dom.js";
import "./illustrations.js";
import { boardLook } from "./preferences.js";

const holder = find(".guide-deal");
const board = new Board(holder);
board.setLook({ ...boardLook(), leftHanded: false, moveMs: 0 });
api("GET", "deals/1/").then(
  ({ columns }) => board.show(opening(columns)),
  // The words say all that the picture does.
  () => holder.closest("figure")?.remove(),
);

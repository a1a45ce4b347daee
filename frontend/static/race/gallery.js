/** The race for those who watch: everyone's progress, with their boards where those may be seen. */

import { Miniature } from "../board/miniature.js";
import { find, h } from "../site/dom.js";
import { Standing, standingsIn } from "./standing.js";

/** @import { Entrant, Race } from "./races.js" */
/** @import { Room } from "./room.js" */

class Tile extends Standing {
  #felt = h("div", { class: "standing-board felt" });
  /** @type {Miniature | null} */
  #miniature = null;
  /** @type {Entrant["board"]} */
  #shown;

  /** @param {Race} race @param {Entrant} entrant */
  show(race, entrant) {
    super.show(race, entrant);
    this.#felt.hidden = !entrant.board;
    if (!entrant.board || entrant.board === this.#shown) return;
    if (!this.#miniature) this.element.append(this.#felt);
    this.#miniature ??= new Miniature(this.#felt);
    this.#shown = entrant.board;
    this.#miniature.show(entrant.board);
  }
}

/** @param {Room} room */
export function showGallery(room) {
  const gallery = find("#gallery");
  const show = standingsIn(gallery, () => new Tile(), false);
  function update() {
    const { race } = room;
    if (!gallery.checkVisibility()) return;
    show(race);
    const hasBoards = race.entrants.some(({ board }) => board);
    gallery.classList.toggle("has-boards", hasBoards);
    find("#boards-withheld").hidden = hasBoards || race.phase !== "running";
  }
  room.watch(update);
  room.on("progress", update);
}

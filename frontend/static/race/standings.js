import { Miniature } from "../board/miniature.js";
import { redraw } from "../site/components.js";
import { find, h, setText } from "../site/dom.js";
import { ordinal, plural } from "../site/format.js";
import { inOrder, outcomeOf, painted } from "./races.js";

/** @import { Entrant, Race } from "./races.js" */
/** @import { Room } from "./room.js" */

/** One racer's name, count and bar. It is updated in place, many times a second. */
class Standing {
  #name = h("strong", { class: "standing-name" });
  #outcome = h("span", { class: "standing-outcome" });
  #detail = h("span", { class: "standing-detail" });
  #bar = h("span", { class: "standing-bar" });
  element = h("li", { class: "standing" }, this.#name, this.#outcome, this.#bar, this.#detail);

  /** @param {Race} race @param {Entrant} entrant */
  show(race, entrant) {
    const { username, name, status, connected, place, home, moves } = entrant;
    const isAway =
      !connected && username !== race.you && (status === "playing" || status === "waiting");
    const details = [place && ordinal(place), plural(moves, "move"), isAway && "disconnected"];
    setText(this.#name, username === race.you ? `${name} (you)` : name);
    setText(this.#outcome, outcomeOf(entrant));
    setText(this.#detail, details.filter(Boolean).join(" · "));
    this.element.classList.toggle("is-mine", username === race.you);
    this.#bar.style.setProperty("--done", String(home / 52));
    Object.assign(this.element.dataset, { entrant: username, status, home, away: isAway });
  }
}

/**
 * Keeps one row for each entrant in a list.
 * @template {Standing} Row
 * @param {Element} list @param {() => Row} make @param {boolean} ranked Or else in seating order.
 * @returns {(race: Race) => void}
 */
function standingsIn(list, make, ranked) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  return (race) => {
    const entrants = ranked ? inOrder(race) : race.entrants;
    const elements = entrants.map((entrant) => {
      const row = rows.get(entrant.username) ?? make();
      if (!rows.has(entrant.username)) painted(row.element, race, entrant.username);
      rows.set(entrant.username, row);
      row.show(race, entrant);
      return row.element;
    });
    redraw(
      list,
      entrants.map(({ username }) => username),
      () => elements,
    );
  };
}

/** @param {Room} room */
export function showStandings(room) {
  const show = standingsIn(find("#standings"), () => new Standing(), true);
  const update = () => room.race.phase === "lobby" || show(room.race);
  room.watch(update);
  room.on("progress", update);

  const finishers = () => room.race.entrants.filter(({ status }) => status === "won");
  const known = new Set(finishers().map(({ username }) => username));
  room.on("race", () => {
    for (const entrant of finishers().filter(({ username }) => !known.has(username))) {
      known.add(entrant.username);
      const who = entrant.username === room.race.you ? "You" : entrant.name;
      find("#race-news").textContent =
        `${who} finished ${ordinal(entrant.place ?? 1)} in ${outcomeOf(entrant)}.`;
    }
  });
}

/** A standing with the racer's board, where that may be seen. */
class Tile extends Standing {
  #felt = h("div", { class: "standing-board felt" });
  /** @type {Miniature | null} */
  #miniature = null;
  /** @type {Entrant["board"]} */
  #shown;

  /** @param {Race} race @param {Entrant} entrant */
  show(race, entrant) {
    super.show(race, entrant);
    this.element.classList.add("panel");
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

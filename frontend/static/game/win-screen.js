/** The solo table's win screen. */

import { offlineGame } from "../offline/games.js";
import { api } from "../site/api.js";
import { find, h } from "../site/dom.js";
import { resultTime } from "../site/format.js";
import { _, ngettext } from "../site/i18n.js";
import { boardLook } from "../site/preferences.js";
import { share } from "../site/share.js";
import { isWon } from "./rules/play.js";

/** @import { Game } from "./records.js" */
/** @import { SoloExtension, TableApi } from "./types.js" */

/** On a small board the screen covers the celebration, so it comes later. */
const WIN_SCREEN_AFTER_MS = { roomy: 700, compact: 2200 };

/** @param {string} name */
export const part = (name) => find(`.card-table [data-part="${name}"]`);

/** What a reload opens, and where signing in or up leads back to. @param {string} address */
export function setAddress(address, afterSigningIn = address) {
  history.replaceState(null, "", address);
  for (const link of document.querySelectorAll('a[href^="/accounts/"][href*="?next="]')) {
    if (link instanceof HTMLAnchorElement)
      link.search = `next=${encodeURIComponent(afterSigningIn)}`;
  }
}

export class WinScreen {
  /** @type {(() => unknown) | null} */
  #shareInstead = null;
  #table;
  #extensions;
  #timer = 0;

  /** @param {Readonly<TableApi>} table @param {SoloExtension[]} extensions */
  constructor(table, extensions) {
    this.#table = table;
    this.#extensions = extensions;
    table.use({
      actions: { share: () => this.#share(), race: () => this.#race() },
      onStart: () => {
        part("win-extras").replaceChildren();
        this.#shareInstead = null;
      },
      onWin: () => this.#won(),
      // A win that reached the server too late is taken back.
      onChange: ({ play }) => (play && isWon(play.position)) || this.#hide(),
      onSaving: () => this.#write(),
      onEnd: () => this.#fill(),
    });
  }

  /** The server has these offline games now, so a win among them has a result. @param {Game[]} games */
  noteSent(games) {
    if (!games.some(({ id, status }) => id === this.#table.game?.id && status === "won")) return;
    this.#pointHere();
    this.#write();
    this.#fill();
  }

  #hide() {
    clearTimeout(this.#timer);
    part("win").hidden = true;
  }

  #won() {
    const { game, compact } = this.#table;
    const wait = game?.status === "won" ? 0 : WIN_SCREEN_AFTER_MS[compact ? "compact" : "roomy"];
    this.#pointHere();
    clearTimeout(this.#timer);
    this.#write();
    this.#timer = setTimeout(() => {
      part("win").hidden = false;
      if (!document.querySelector("dialog:modal")) find("h2", part("win")).focus();
    }, boardLook().moveMs && wait);
  }

  #write() {
    const { game, play, saving, obstacle } = this.#table;
    if (!game || !play || !isWon(play.position)) return;
    const isHere = !!offlineGame(game.id);
    const isStored = game.time_ms !== null && !isHere;
    part("win-deal").textContent = game.deal
      ? _("Deal %(deal)s", { deal: game.deal })
      : _("All 52 cards are home");
    part("win-time").textContent = game.time_ms === null ? "…" : resultTime(game.time_ms);
    part("win-moves").textContent = String(play.moves);
    part("win-waiting").hidden = saving !== "unsaved" && !isHere;
    part("win-waiting").textContent =
      isHere && saving !== "unsaved"
        ? _(
            "This win is kept on this device, and goes into your history as soon as the site can be reached.",
          )
        : `${_("Not saved yet.")} ${obstacle?.message ?? _("Your moves are kept on this device and go out as soon as the site can be reached.")}`;
    part("win-actions").hidden = !isStored && (saving === "saving" || !!obstacle);
    part("win-share").hidden = part("win-replay").hidden = !isStored;
    part("win-race").hidden = !isStored || !game.deal;
    part("win-ghost").hidden = !isStored || !game.deal || !!game.offline;
    part("win-ghost").setAttribute("href", `/games/${game.id}/ghost/`);
    part("win-replay").setAttribute("href", `/games/${game.id}/`);
  }

  /** The server would answer 404 for a game that it does not have yet. */
  #pointHere() {
    const id = this.#table.game?.id ?? "";
    setAddress(offlineGame(id) ? "/play/" : `/games/${id}/?result`);
  }

  #fill() {
    const { game } = this.#table;
    if (game?.status !== "won") return;
    part("win-extras").replaceChildren();
    for (const { fillWinScreen } of this.#extensions) {
      const section = part("win-extras").appendChild(h("div", { class: "stack-tight" }));
      const shareWith = (/** @type {() => unknown} */ share) => {
        if (section.isConnected) this.#shareInstead = share;
      };
      fillWinScreen?.(game, { section, shareWith });
    }
  }

  async #share() {
    const { game } = this.#table;
    if (!game) return;
    if (this.#shareInstead) return this.#shareInstead();
    const values = { deal: game.deal, time: resultTime(game.time_ms ?? 0) };
    const text = game.deal
      ? ngettext(
          "I won FreeCell deal %(deal)s in %(time)s and %(count)s move.",
          "I won FreeCell deal %(deal)s in %(time)s and %(count)s moves.",
          game.moves,
          values,
        )
      : ngettext(
          "I won a game of FreeCell in %(time)s and %(count)s move.",
          "I won a game of FreeCell in %(time)s and %(count)s moves.",
          game.moves,
          values,
        );
    const url = `${location.origin}/games/${game.id}/`;
    await share({ text, url }, _("Your result and a link to the replay are copied."));
  }

  async #race() {
    const race = await api("POST", "races/", { deal: this.#table.game?.deal });
    location.assign(`/races/${race.code}/`);
  }
}

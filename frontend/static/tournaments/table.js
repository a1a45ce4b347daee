/** The entrant's own table. Only `takeNextDeal` ever starts a clock in an open tournament. */

import { loadRecord, serverSource } from "../game/server-source.js";
import { mountTable } from "../game/table.js";
import { api } from "../site/api.js";
import { onPress } from "../site/components.js";
import { confirmed } from "../site/dialogs.js";
import { find, h } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { boardLook } from "../site/preferences.js";
import { toast } from "../site/toast.js";

/** @import { GameRecord } from "../game/records.js" */
/** @import { Room } from "./room.js" */

const CELEBRATION_MS = 2200;
const GIVE_UP = {
  title: _("Give up this deal?"),
  yes: _("Give it up"),
  no: _("Keep playing"),
};

export class TournamentTable {
  /** @type {import("../game/types.js").TableApi | null} */
  #table = null;
  /** The games that have been on the table, so that late news cannot bring one back. */
  #seen = new Set();
  #isCelebrating = false;
  #room;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    onPress(find("#forfeit"), () => this.#giveUp());
  }

  get isPlaying() {
    return this.#table?.game?.status === "playing";
  }

  get isOnShow() {
    return this.isPlaying || this.#isCelebrating || this.#isOpening;
  }

  /** The table must have its size before the cards are laid out. */
  #isOpening = false;

  follow() {
    this.#room.on("game", ({ record }) => this.#start(record));
    this.#room.watch(() => {
      const { entry, format, round, deal_count, wait_ends_in_ms } = this.#room.tournament;
      const isRunning = entry?.latest?.status === "playing";
      const id = this.#table?.game?.id;
      // A live socket brings the game itself. A failure here is tried again at the next poll.
      if (isRunning && entry.game && !this.#room.isLive) this.#load(entry.game).catch(() => {});
      if (!isRunning && entry?.game === id && this.isPlaying) this.#table?.catchUp();
      if (wait_ends_in_ms !== null && this.isPlaying && !this.#table?.game?.version)
        this.#table?.showNotice(
          h("p", {}, _("The others are done. Make a move to stay in this round.")),
        );
      const caption =
        format === "open"
          ? _("Deal %(number)s of %(total)s", { number: entry?.played, total: deal_count })
          : _("Round %(round)s of %(total)s", { round, total: deal_count });
      if (entry?.game === id) this.#table?.setCaption(caption);
    });
  }

  async takeNextDeal() {
    const game = await api("POST", this.#room.path("next"));
    await this.#load(game.id);
    await this.#room.refresh();
  }

  /** @param {string} id */
  async #load(id) {
    if (!this.#seen.has(id)) this.#start(await loadRecord(id));
  }

  /** @param {GameRecord} record */
  #start(record) {
    const { id, status } = record.game;
    if (this.#seen.has(id) || status !== "playing") return;
    this.#seen.add(id);
    this.#isOpening = true;
    this.#isCelebrating = false;
    this.#room.redraw();
    this.#setUp().start(serverSource(record, (batch) => this.#room.sendMoves(id, batch)));
    this.#isOpening = false;
    this.#room.redraw();
  }

  #setUp() {
    if (this.#table) return this.#table;
    this.#table = mountTable(find(".card-table"));
    this.#table.use({ onEnd: ({ game }) => game && this.#ended(game) });
    return this.#table;
  }

  /** @param {import("../game/records.js").Game} game */
  async #ended({ id, status }) {
    this.#isCelebrating = status === "won";
    const done = () => {
      this.#isCelebrating = false;
      this.#room.redraw();
    };
    setTimeout(done, this.#isCelebrating && boardLook().moveMs ? CELEBRATION_MS : 0);
    await this.#room.refresh();
    const standing =
      status === "won" && (await api("GET", `games/${id}/standing/`).catch(() => {}));
    if (standing?.state !== "held") return;
    const text = _("That win is held for a moderator to review. It counts once it is cleared.");
    toast(text, { seconds: 15, actions: [h("a", { href: "/notices/" }, _("See why"))] });
  }

  async #giveUp() {
    const [table, id] = [this.#table, this.#table?.game?.id];
    const text =
      this.#room.tournament.format === "open"
        ? _("It counts as not won, and you cannot come back to it.")
        : _("You are placed by the cards that you have home now, and cannot come back to it.");
    if (!table || !this.isPlaying || !(await confirmed({ ...GIVE_UP, text }))) return;
    await table.saved();
    await api("POST", `games/${id}/abandon/`);
    await table.catchUp();
  }
}

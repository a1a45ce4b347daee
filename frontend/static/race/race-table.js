/** The racer's own table. */

import { cardsHome } from "../board/piles.js";
import { freshRecord } from "../game/records.js";
import { loadRecord, serverSource } from "../game/server-source.js";
import { mountTable } from "../game/table.js";
import { onPress } from "../site/components.js";
import { confirmed } from "../site/dialogs.js";
import { find } from "../site/dom.js";
import { messageOf } from "../site/format.js";
import { _ } from "../site/i18n.js";
import { boardLook } from "../site/preferences.js";
import { toast } from "../site/toast.js";
import { isLastPlaying, seatIn } from "./races.js";

/** @import { Game, GameRecord } from "../game/records.js" */
/** @import { Room } from "./room.js" */

const CELEBRATION_MS = 3000;
const RETRY_MS = 1500;
const FORFEIT = {
  title: _("Forfeit this race?"),
  text: _(
    "You will place below everyone who has not forfeited yet. If you are only stuck, you can stay: at the time limit, cards home count.",
  ),
  yes: _("Forfeit"),
  no: _("Keep racing"),
};
/** @type {Parameters<typeof confirmed>[0]} */
const CLAIM = {
  title: _("End the race as its winner?"),
  text: _(
    "Everyone else is out, so first place is yours either way. The deal is not won unless you finish it: if you have moved, your statistics count it as given up.",
  ),
  yes: _("End the race"),
  no: _("Finish the deal"),
  style: "primary",
};

export class RaceTable {
  /** The table stays on show for a moment after a win. */
  isCelebrating = false;
  /** @type {import("../game/types.js").TableApi | null} */
  #table = null;
  #isLoading = false;
  #room;
  /** Cards home after the player's last move here, whether or not the server has it. */
  #homeHere = 0;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    onPress(find("#forfeit"), () => this.#forfeit());
  }

  follow() {
    this.#room.watch(() => this.#raceChanged());
    this.#room.on("game", ({ game }) => this.#dealt(game));
  }

  #raceChanged() {
    const { race, isLive } = this.#room;
    const seat = seatIn(race);
    const canClaim = this.#canClaim();
    find("#forfeit span").textContent = canClaim ? _("End as winner") : _("Forfeit");
    find("#forfeit").classList.toggle("accent", canClaim);
    find("#forfeit").classList.toggle("quiet", !canClaim);
    if (race.phase !== "lobby" && seat?.status === "waiting") this.#setUp();
    // On a live socket the game follows at once, and saves a round trip.
    else if (seat?.status === "playing" && !isLive && !this.#table?.game) this.#load();
    else if (seat?.status !== "playing" && this.#table?.playable) this.#table.catchUp();
    if (seat?.status === "unfinished" && seat.home < this.#homeHere) this.#tellOfLateMoves();
  }

  #tellOfLateMoves() {
    this.#homeHere = 0;
    const text = _(
      "Your last moves did not reach the site before the race ended, so they do not count.",
    );
    toast(text, { kind: "error", seconds: 30 });
  }

  /** Comes at the start, and again after each reconnection. @param {Game} game */
  #dealt(game) {
    const { endsAt } = this.#room;
    if (this.#table?.game) this.#table.catchUp();
    else if (game.status !== "playing") return;
    else if (game.version) this.#load();
    else this.#start({ ...freshRecord(game), remaining_ms: endsAt - performance.now() });
  }

  async #load() {
    const { race } = this.#room;
    if (this.#isLoading || !race.game || seatIn(race)?.status !== "playing") return;
    const table = this.#setUp();
    this.#isLoading = true;
    try {
      const record = await loadRecord(race.game);
      if (!table.game) this.#start(record);
    } catch (error) {
      table.notify(`${messageOf(error)} ${_("Trying again…")}`);
      setTimeout(() => table.game || this.#load(), RETRY_MS);
    } finally {
      this.#isLoading = false;
    }
  }

  /** @param {GameRecord} record */
  #start(record) {
    this.#setUp().start(serverSource(record, (batch) => this.#room.sendMoves(batch)));
  }

  #setUp() {
    if (this.#table) return this.#table;
    this.#table = mountTable(find(".card-table"));
    this.#table.use({
      onChange: ({ play, playable }) => {
        // Once time is up, a change is the server taking late moves back.
        if (play && playable) this.#homeHere = cardsHome(play.position);
      },
      onWin: () => {
        this.#homeHere = 52;
        this.isCelebrating = true;
        const done = () => {
          this.isCelebrating = false;
          this.#room.redraw();
        };
        setTimeout(done, boardLook().moveMs && CELEBRATION_MS);
      },
    });
    return this.#table;
  }

  async #forfeit() {
    if (await confirmed(this.#canClaim() ? CLAIM : FORFEIT)) await this.#room.act("forfeit");
  }

  #canClaim() {
    const seat = seatIn(this.#room.race);
    return !!seat && isLastPlaying(this.#room.race, seat);
  }
}

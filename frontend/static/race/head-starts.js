/** Head starts in the lobby: the host's choice for each racer, and what everyone is agreeing to. */

import { redraw } from "../site/components.js";
import { find, h, setText } from "../site/dom.js";
import { clock } from "../site/format.js";
import { _, list, pgettext } from "../site/i18n.js";
import { durationOf, seatIn } from "./races.js";

/** @import { Entrant, Race } from "./races.js" */
/** @import { Room } from "./room.js" */

const CHOICES_S = [0, 15, 30, 45, 60, 90, 120, 180, 300, 600];

/**
 * @param {Room} room
 * @param {(change: () => Promise<void>) => Promise<void>} save Puts it behind the host's last one.
 */
export function showHeadStarts(room, save) {
  const fields = find("#head-starts");
  const notice = find("#head-start-notice");

  /** @param {Entrant} entrant */
  function field({ username, name }) {
    const select = h("select", {
      "data-racer": username,
      "aria-label": _("Head start for %(name)s", { name }),
    });
    select.onchange = () => {
      const seconds = Number(select.value);
      save(() => room.act("head-start", { username, seconds })).then(draw);
    };
    return h("label", { class: "field" }, h("span", {}, name), select);
  }

  function draw() {
    const { race } = room;
    if (race.phase !== "lobby") return;
    setText(find("span", notice), explain(race));
    notice.hidden = !notice.textContent;
    // The fields outlive a change of their values, so that the keyboard keeps its place.
    const names = race.entrants.map(({ username, name }) => [username, name]);
    redraw(fields, names, () => race.entrants.map(field));
    const isFixed = race.round > 1 || race.entrants.some(({ kind }) => kind === "ghost");
    fields.querySelectorAll("select").forEach((select, i) => {
      const given = race.entrants[i].head_start_s;
      const choices = [...new Set([...CHOICES_S, given])]
        .filter((seconds) => 2 * seconds <= race.time_limit_s)
        .sort((a, b) => a - b);
      redraw(select, choices, () =>
        choices.map((value) =>
          h("option", { value }, value ? durationOf(value) : pgettext("head start", "None")),
        ),
      );
      Object.assign(select, { value: String(given), disabled: isFixed });
    });
  }
  room.watch(draw);
}

/** @param {Race} race */
function explain(race) {
  const favoured = race.entrants.filter(({ head_start_s }) => head_start_s);
  if (!favoured.length) return "";
  const given = favoured.map(({ username, name, head_start_s }) => {
    const time = clock(head_start_s * 1000);
    return username === race.you
      ? pgettext("a head start", "%(time)s for you", { time })
      : pgettext("a head start", "%(time)s for %(name)s", { time, name });
  });
  const wait = seatIn(race)?.wait_s;
  const sentences = [
    _("Head start: %(head_starts)s.", { head_starts: list(given, "unit") }),
    wait && _("You get your cards %(duration)s after the start.", { duration: durationOf(wait) }),
    _("The first to finish wins, and the race is unrated."),
  ];
  return sentences.filter(Boolean).join(" ");
}

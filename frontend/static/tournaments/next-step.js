/** The tournament's clock, and what the viewer can do next. */

import { sound } from "../game/sounds.js";
import { actionButton, icon, onPress, redraw } from "../site/components.js";
import { confirmed } from "../site/dialogs.js";
import { find, h, setText } from "../site/dom.js";
import { clock, ordinal, resultTime } from "../site/format.js";
import { _, ngettext, number, pgettext } from "../site/i18n.js";

/** @import { Room, Row, Tournament } from "./room.js" */
/** @import { TournamentTable } from "./table.js" */
/** @typedef {"join" | "sign-in" | "next" | "leave"} Offer */

const DAY_MS = 24 * 3600_000;
const COUNTED_ALOUD_S = 5;
const LEAVE = {
  title: _("Leave this tournament?"),
  text: _(
    "Your results so far stay in the standings, and you are dealt no more rounds. In a knockout you cannot come back.",
  ),
  yes: _("Leave"),
  no: _("Stay"),
};

/** @param {Room} room */
export function showClock(room) {
  const title = document.title;
  let timer = 0;
  let lastHeard = 0;

  function tick() {
    clearTimeout(timer);
    const { tournament } = room;
    const left = Math.max(0, room.dueAt - performance.now());
    const figure = timeLeft(left);
    setText(find("#clock-label"), clockLabel(tournament));
    const ending =
      tournament.phase === "finished"
        ? pgettext("a tournament", "Finished")
        : pgettext("a tournament", "Cancelled");
    setText(find("#clock"), left === Infinity ? ending : figure);
    const seconds = Math.ceil(left / 1000);
    const isCalled = tournament.starts_in_ms !== null && isStillIn(tournament.entry);
    const soon = _("Starting in %(seconds)s", { seconds });
    document.title = isCalled && seconds <= 60 ? `${soon} · ${title}` : title;
    // Heard from another tab, too.
    if (isCalled && seconds <= COUNTED_ALOUD_S && seconds !== lastHeard)
      sound(seconds ? "move" : "home");
    lastHeard = seconds;
    if (left && left < Infinity) timer = setTimeout(tick, left % 1000 || 1000);
  }
  room.watch(tick);
}

/** @param {Room} room @param {TournamentTable} table */
export function showNextStep(room, table) {
  const panel = find("#next-step");
  const nickname = h("input", {
    maxlength: 30,
    placeholder: _("Your name"),
    "aria-label": _("Your name"),
  });
  const isMember = document.body.dataset.player && !("guest" in document.body.dataset);
  const mustSignIn = !isMember && "guestsOff" in document.body.dataset;
  const here = `?next=${encodeURIComponent(location.pathname)}`;

  /** @param {string} symbol @param {string} label @param {() => unknown} action @param {string} [key] */
  function mainButton(symbol, label, action, key) {
    const attributes = { class: "button accent large", "aria-keyshortcuts": key };
    const button = h("button", attributes, icon(symbol), label, key && h("kbd", {}, key));
    onPress(button, action);
    return button;
  }

  async function leave() {
    if (!room.tournament.entry?.played || (await confirmed(LEAVE))) await room.act("leave");
  }

  /** @type {Record<Offer, (deal: number) => (Node | false)[]>} */
  const buttons = {
    join: () => [
      !isMember && !mustSignIn && nickname,
      mainButton("flag", mustSignIn ? _("Sign in to join") : _("Join"), () =>
        room.join(nickname.value.trim() || undefined),
      ),
    ],
    "sign-in": () => [
      h("a", { class: "button accent large", href: `/accounts/signup/${here}` }, _("Sign up")),
      h("a", { class: "button large", href: `/accounts/login/${here}` }, _("Sign in")),
    ],
    next: (deal) => [
      mainButton(
        "play",
        _("Play deal %(number)s", { number: deal }),
        () => table.takeNextDeal(),
        "N",
      ),
    ],
    leave: () => [actionButton(_("Leave"), leave, { style: "quiet" })],
  };

  room.watch(() => {
    const [text, offer] = nextStep(room.tournament);
    const deal = (room.tournament.entry?.played ?? 0) + 1;
    panel.hidden = !text;
    setText(find("p", panel), text);
    redraw(find(".actions", panel), [offer, deal], () => (offer ? buttons[offer](deal) : []));
  });
  nickname.addEventListener(
    "keydown",
    ({ key }) => key === "Enter" && find("button", panel).click(),
  );
  addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    const isTyping = event.target instanceof Element && event.target.closest("input, dialog");
    if (event.key.toLowerCase() === "n" && isPlain && !isTyping && !table.isPlaying)
      /** @type {HTMLElement | null} */ (panel.querySelector("[aria-keyshortcuts]"))?.click();
  });
}

/** @param {number} ms */
export function timeLeft(ms) {
  const days = Math.floor(ms / DAY_MS);
  return ms > 2 * DAY_MS ? ngettext("%(count)s day", "%(count)s days", days) : clock(ms + 999);
}

/** What a knockout's present or next round decides. @param {Tournament} tournament */
export function stakes({ places_that_stay }) {
  if (places_that_stay === null) return "";
  return places_that_stay
    ? ngettext(
        "The best %(count)s goes through.",
        "The best %(count)s go through.",
        places_that_stay,
      )
    : _("This is the final.");
}

/** @param {Row | null} entry */
const isStillIn = (entry) => !!entry && !entry.left && !entry.removed && !entry.out_after;

/** @param {Tournament} tournament */
function clockLabel({ phase, format, round, deal_count, starts_in_ms }) {
  if (phase === "scheduled") return _("Starts in");
  if (phase !== "running") return "";
  if (format === "open") return _("Ends in");
  return starts_in_ms === null
    ? _("Round %(round)s of %(total)s ends in", { round, total: deal_count })
    : _("Round %(round)s of %(total)s starts in", { round: round + 1, total: deal_count });
}

/** @param {Tournament} tournament @returns {[text: string, offer?: Offer]} */
function nextStep(tournament) {
  const { phase, entry, entrant_count } = tournament;
  if (phase === "cancelled") return [sentences(whyCancelled(tournament), _("It has no result."))];
  if (entry?.removed) return [_("You have been removed from this tournament.")];
  if (phase === "finished") {
    if (!entry?.played || !entry.rank) return [""];
    const values = { place: ordinal(entry.rank), total: number(entrant_count) };
    return [
      ngettext(
        "You finished %(place)s of %(total)s, with %(count)s deal won.",
        "You finished %(place)s of %(total)s, with %(count)s deals won.",
        entry.won,
        values,
      ),
    ];
  }
  if (entry?.out_after)
    return [
      _("You went out in round %(round)s. You can watch the rest.", { round: entry.out_after }),
    ];
  if (!entry || entry.left) return invitation(tournament);
  if (phase === "running") return whileRunning(tournament, entry);
  const start =
    tournament.format === "open"
      ? _("You are in. Any page of the site calls you when it starts.")
      : _("You are in. Be on this page at the start, when the first deal appears.");
  return [start, "leave"];
}

/** @param {Tournament} tournament */
function whyCancelled({ cancel_code, cancel_note, cancel_reason }) {
  /** @type {Record<string, string>} */
  const reasons = {
    organiser: _("Its organiser cancelled it."),
    organiser_left: _("Its organiser has left the site."),
    series_stopped: _("Its series has stopped."),
    club_closed: _("Its club has closed."),
    moderator: _("Cancelled by a moderator: %(reason)s", { reason: cancel_note }),
  };
  return reasons[cancel_code ?? ""] ?? cancel_reason;
}

/** @param {...string} texts */
const sentences = (...texts) => texts.filter(Boolean).join(" ");

/** @param {Tournament} tournament @returns {[string, Offer?]} */
function invitation({ phase, format, knockout, join_refusal, broadcast_delay_s }) {
  if (knockout && phase === "running") return [_("This knockout has started. You can watch it.")];
  if (join_refusal)
    return [join_refusal.detail, join_refusal.code === "not_signed_in" ? "sign-in" : undefined];
  const late =
    format === "open"
      ? _("It has started. You can still join.")
      : _("It has started. You can join for the next round.");
  const text = phase === "running" ? late : _("Want to play?");
  if (!broadcast_delay_s) return [text, "join"];
  const broadcast = ngettext(
    "By joining you agree that spectators see your cards %(count)s second late.",
    "By joining you agree that spectators see your cards %(count)s seconds late.",
    broadcast_delay_s,
  );
  return [sentences(text, broadcast), "join"];
}

/** @param {Tournament} tournament @param {Row} entry @returns {[string, Offer?]} */
function whileRunning(tournament, { latest, played }) {
  if (latest?.status === "playing") return [_("Your clock is running. Fetching your cards…")];
  const won =
    latest?.time_ms != null && _("You won in %(time)s.", { time: resultTime(latest.time_ms) });
  const last = latest
    ? won ||
      ngettext("Not won: %(count)s card home.", "Not won: %(count)s cards home.", latest.home)
    : "";
  if (tournament.format === "rounds") {
    const isLast = tournament.round === tournament.deal_count || tournament.places_that_stay === 0;
    if (tournament.starts_in_ms !== null)
      return [sentences(last, _("The next round is dealt here."), stakes(tournament)), "leave"];
    return [sentences(last, _("Waiting for this round to end.")), isLast ? undefined : "leave"];
  }
  const left = tournament.deal_count - played;
  if (!left) return [sentences(last, _("You have played every deal. Replays open when it ends."))];
  const toGo = ngettext(
    "%(count)s deal to go. Your clock starts when you take one.",
    "%(count)s deals to go. Your clock starts when you take one.",
    left,
  );
  return [sentences(last, toGo), "next"];
}

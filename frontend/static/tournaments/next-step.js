/** The tournament's clock, and what the viewer can do next. */

import { sound } from "../game/sounds.js";
import { actionButton, icon, onPress, redraw } from "../site/components.js";
import { confirmed } from "../site/dialogs.js";
import { find, h, setText } from "../site/dom.js";
import { clock, ordinal, plural, resultTime } from "../site/format.js";

/** @import { Room, Row, Tournament } from "./room.js" */
/** @import { TournamentTable } from "./table.js" */
/** @typedef {"join" | "sign-in" | "next" | "leave"} Offer */

const DAY_MS = 24 * 3600_000;
const COUNTED_ALOUD_S = 5;
const LEAVE = {
  title: "Leave this tournament?",
  text: "Your results so far stay in the standings, and you are dealt no more rounds. In a knockout you cannot come back.",
  yes: "Leave",
  no: "Stay",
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
    const figure = left > 2 * DAY_MS ? plural(Math.floor(left / DAY_MS), "day") : clock(left + 999);
    setText(find("#clock-label"), clockLabel(tournament));
    const ending = tournament.phase === "finished" ? "Finished" : "Cancelled";
    setText(find("#clock"), left === Infinity ? ending : figure);
    const seconds = Math.ceil(left / 1000);
    const isCalled = tournament.starts_in_ms !== null && isStillIn(tournament.entry);
    document.title = isCalled && seconds <= 60 ? `Starting in ${seconds} · ${title}` : title;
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
    placeholder: "Your name",
    "aria-label": "Your name",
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
      mainButton("flag", mustSignIn ? "Sign in to join" : "Join", () =>
        room.join(nickname.value.trim() || undefined),
      ),
    ],
    "sign-in": () => [
      h("a", { class: "button accent large", href: `/accounts/signup/${here}` }, "Sign up"),
      h("a", { class: "button large", href: `/accounts/login/${here}` }, "Sign in"),
    ],
    next: (deal) => [mainButton("play", `Play deal ${deal}`, () => table.takeNextDeal(), "N")],
    leave: () => [actionButton("Leave", leave, { style: "quiet" })],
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

/** What a knockout's present or next round decides. @param {Tournament} tournament */
export function stakes({ places_that_stay }) {
  if (places_that_stay === null) return "";
  return places_that_stay ? `The best ${places_that_stay} go through.` : "This is the final.";
}

/** @param {Row | null} entry */
const isStillIn = (entry) => !!entry && !entry.left && !entry.removed && !entry.out_after;

/** @param {Tournament} tournament */
function clockLabel({ phase, format, round, deal_count, starts_in_ms }) {
  if (phase === "scheduled") return "Starts in";
  if (phase !== "running") return "";
  if (format === "open") return "Ends in";
  return starts_in_ms === null
    ? `Round ${round} of ${deal_count} ends in`
    : `Round ${round + 1} of ${deal_count} starts in`;
}

/** @param {Tournament} tournament @returns {[text: string, offer?: Offer]} */
function nextStep(tournament) {
  const { phase, entry, entrant_count } = tournament;
  if (phase === "cancelled") return [`${tournament.cancel_reason} It has no result.`];
  if (entry?.removed) return ["You have been removed from this tournament."];
  if (phase === "finished") {
    if (!entry?.played || !entry.rank) return [""];
    const field = `${ordinal(entry.rank)} of ${entrant_count.toLocaleString("en")}`;
    return [`You finished ${field}, with ${plural(entry.won, "deal")} won.`];
  }
  if (entry?.out_after)
    return [`You went out in round ${entry.out_after}. You can watch the rest.`];
  if (!entry || entry.left) return invitation(tournament);
  if (phase === "running") return whileRunning(tournament, entry);
  const start =
    tournament.format === "open"
      ? "Any page of the site calls you when it starts."
      : "Be on this page at the start, when the first deal appears.";
  return [`You are in. ${start}`, "leave"];
}

/** @param {Tournament} tournament @returns {[string, Offer?]} */
function invitation({ phase, format, knockout, join_refusal, broadcast_delay_s }) {
  if (knockout && phase === "running") return ["This knockout has started. You can watch it."];
  if (join_refusal)
    return [join_refusal.detail, join_refusal.code === "not_signed_in" ? "sign-in" : undefined];
  const late = format === "open" ? "You can still join." : "You can join for the next round.";
  const text = phase === "running" ? `It has started. ${late}` : "Want to play?";
  const broadcast = ` By joining you agree that spectators see your cards ${broadcast_delay_s} seconds late.`;
  return [broadcast_delay_s ? text + broadcast : text, "join"];
}

/** @param {Tournament} tournament @param {Row} entry @returns {[string, Offer?]} */
function whileRunning(tournament, { latest, played }) {
  if (latest?.status === "playing") return ["Your clock is running. Fetching your cards…"];
  const won = latest?.time_ms != null && `You won in ${resultTime(latest.time_ms)}. `;
  const last = latest ? won || `Not won: ${plural(latest.home, "card")} home. ` : "";
  if (tournament.format === "rounds") {
    const isLast = tournament.round === tournament.deal_count || tournament.places_that_stay === 0;
    if (tournament.starts_in_ms !== null)
      return [`${last}The next round is dealt here. ${stakes(tournament)}`, "leave"];
    return [`${last}Waiting for this round to end.`, isLast ? undefined : "leave"];
  }
  const left = tournament.deal_count - played;
  if (!left) return [`${last}You have played every deal. Replays open when it ends.`];
  return [`${last}${plural(left, "deal")} to go. Your clock starts when you take one.`, "next"];
}

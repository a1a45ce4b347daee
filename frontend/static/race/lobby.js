/** Before the start: who is here, joining, being ready, and the host's controls. */

import { api } from "../site/api.js";
import {
  actionButton,
  avatar,
  badge,
  listRow,
  onPress,
  playerName,
  redraw,
} from "../site/components.js";
import { find, setText } from "../site/dom.js";
import { _, list, ngettext, pgettext } from "../site/i18n.js";
import { toastError, whileBusy } from "../site/toast.js";
import { showHeadStarts } from "./head-starts.js";
import { durationOf, headStartOf, isHost, racersOf, seatIn } from "./races.js";
import { keepOneChoiceOfDeal, readTerms, writeTerms } from "./terms.js";

/** @import { Entrant, Race } from "./races.js" */
/** @import { Room } from "./room.js" */

/** @param {Room} room */
export function showLobby(room) {
  /** @type {HTMLFormElement} */
  const joining = find("#join");
  /** @type {HTMLFormElement} */
  const renaming = find("#rename");
  /** @type {HTMLFormElement} */
  const terms = find("#terms");
  /** @type {HTMLButtonElement} */
  const start = find("#start");
  const ready = find("#ready");
  /** The host's last change, which a start has to wait for. */
  let savingTerms = Promise.resolve();

  joining.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(event.submitter, () => room.join(nicknameIn(joining)));
  });
  renaming.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(event.submitter, async () => {
      await room.act("join", { nickname: nicknameIn(renaming) });
      renaming.reset();
    });
  });
  onPress(ready, () => {
    const { terms_version } = room.race;
    return room.act("ready", { ready: !seatIn(room.race)?.ready, terms_version });
  });
  onPress(start, () => savingTerms.then(() => room.act("start", { without_absent: true })));
  onPress(find("#leave"), async () => {
    await api("POST", room.path("leave"));
    location.assign("/races/");
  });
  for (const button of document.querySelectorAll("[data-bot]")) {
    onPress(button, () => room.act("bots", { strength: button.getAttribute("data-bot") }));
  }
  showHeadStarts(room, (change) => {
    savingTerms = savingTerms.then(change).catch(toastError);
    return savingTerms;
  });
  keepOneChoiceOfDeal(terms);
  terms.addEventListener("submit", (event) => event.preventDefault());
  terms.addEventListener("change", () => {
    savingTerms = savingTerms
      .then(() => room.changeTerms(readTerms(terms)))
      .catch((error) => {
        toastError(error);
        writeTerms(terms, room.race);
      });
  });

  let termsShown = -1;
  room.watch(() => {
    const { race } = room;
    if (race.phase !== "lobby") return;
    const seat = seatIn(race);
    redraw(find("#seats"), [race.entrants, race.host, race.you], () =>
      race.entrants.map((entrant) => seatRow(room, entrant)),
    );
    const counts = [
      racersOf(race.entrants.length),
      race.spectators && ngettext("%(count)s watching", "%(count)s watching", race.spectators),
    ];
    find("#head-count").textContent = counts.filter(Boolean).join(" · ");
    find("#lobby-hint").textContent = nextStep(race);
    const delay = race.broadcast_delay_s;
    find("#broadcast-notice").hidden = !delay;
    setText(
      find("#broadcast-notice span"),
      delay
        ? _("This race is broadcast: spectators see every board, %(duration)s behind.", {
            duration: durationOf(delay),
          })
        : "",
    );
    joining.hidden = !!seat;
    find("#seated").hidden = !seat;
    renaming.hidden = !seat?.guest;
    // Starting is how the host says ready, until the site asks.
    ready.hidden = isHost(race) && (race.wait_ends_in_ms === null || !!seat?.ready);
    ready.textContent = seat?.ready ? _("Not ready after all") : _("I’m ready");
    start.disabled = awaited(race).length > 0 || race.entrants.length - unready(race).length < 2;
    ready.classList.toggle("primary", !seat?.ready && (!isHost(race) || start.disabled));
    for (const part of document.querySelectorAll("[data-for-host]"))
      part.toggleAttribute("hidden", !isHost(race));
    for (const button of document.querySelectorAll("[data-bot]")) {
      const username = `bot:${button.getAttribute("data-bot")}`;
      const inTheWay = race.entrants.some((e) => e.username === username || e.kind === "ghost");
      button.toggleAttribute("disabled", inTheWay);
    }
    if (termsShown !== race.version) savingTerms.then(() => writeTerms(terms, room.race));
    termsShown = race.version;
  });
}

/** @param {HTMLFormElement} form */
const nicknameIn = (form) => String(new FormData(form).get("nickname") ?? "").trim() || undefined;

/** @param {Race} race */
const unready = ({ entrants, host }) => entrants.filter((e) => !e.ready && e.username !== host);

/** A start leaves the absent behind, so it waits only for these. @param {Race} race */
const awaited = (race) => unready(race).filter(({ connected }) => connected);

/** @param {Entrant[]} entrants */
const names = (entrants) => list(entrants.map(({ name }) => name));

/** @param {Race} race */
function nextStep(race) {
  const seat = seatIn(race);
  if (!seat) return _("Take a seat, or stay on this page to watch.");
  if (!race.host) return _("The race starts by itself.");
  if (race.entrants.length < 2 && race.round > 1)
    return _("The others have left this match. It goes on if one of them comes back.");
  if (race.entrants.length < 2) return _("A race needs two. Send someone the link, or add a bot.");
  const isTimed = race.visibility === "public" || race.round > 1;
  if (!isHost(race) && !seat.ready)
    return isTimed
      ? _("Say when you are ready.")
      : _("Say when you are ready. The host starts the race.");
  const waiting = unready(race);
  if (
    isHost(race) &&
    waiting.length &&
    !awaited(race).length &&
    race.entrants.length - waiting.length > 1
  )
    return ngettext(
      "Not here: %(names)s. You can wait, or start without them.",
      "Not here: %(names)s. You can wait, or start without them.",
      waiting.length,
      { names: names(waiting) },
    );
  if (waiting.length)
    return ngettext(
      "Waiting for %(names)s to be ready.",
      "Waiting for %(names)s to be ready.",
      waiting.length,
      { names: names(waiting) },
    );
  if (isHost(race) && !seat.ready && race.wait_ends_in_ms !== null)
    return _("The others are ready, and waiting for you.");
  if (isHost(race)) return _("Everyone is ready. Start when you like.");
  if (isTimed && race.entrants.some(({ ready }) => !ready))
    return _("Waiting for the host to answer.");
  return isTimed
    ? _("You are ready. The race starts within a minute.")
    : _("Waiting for the host to start.");
}

/** @param {Room} room @param {Entrant} entrant */
function seatRow(room, entrant) {
  const { host, you } = room.race;
  const { username, name, kind, guest, connected, ready, rating } = entrant;
  const facts = [
    username === you && _("You"),
    kind === "bot" && _("Bot"),
    kind === "ghost" && _("A recording"),
    guest && _("Guest"),
    headStartOf(entrant),
    rating && _("Rating %(rating)s", { rating: `${rating.value}${rating.provisional ? "?" : ""}` }),
    !connected && username !== you && _("Not here right now"),
  ];
  const removable = isHost(room.race) && username !== you && kind !== "ghost";
  const remove = () => room.act("remove", { username });
  const row = listRow(
    avatar(name, kind === "player" ? connected || username === you : null),
    playerName(entrant),
    facts.filter(Boolean).join(" · "),
    removable &&
      actionButton(pgettext("a player from an event", "Remove"), remove, {
        style: "quiet",
        about: name,
      }),
    username === host
      ? badge(_("Host"), "warning")
      : badge(ready ? _("Ready") : _("Not ready"), ready ? "success" : ""),
  );
  row.dataset.entrant = username;
  return row;
}

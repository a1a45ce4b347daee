/** Before the start: who is here, joining, being ready, and the host's controls. */

import { find, h } from "../site/dom.js";
import { plural } from "../site/format.js";
import { actionButton, avatar, badge, onPress, playerName, redraw } from "../site/parts.js";
import { toastError, whileBusy } from "../site/toast.js";
import { seatIn } from "./races.js";
import { readTerms, writeTerms } from "./terms.js";

/** @import { Entrant, Race } from "./races.js" */
/** @import { Room } from "./room.js" */

/** @param {Room} room */
export function showLobby(room) {
  /** @type {HTMLFormElement} */
  const joining = find("#join");
  /** @type {HTMLFormElement} */
  const terms = find("#terms");
  /** @type {HTMLButtonElement} */
  const start = find("#start");
  const ready = find("#ready");
  /** The host's last change, which a start has to wait for. */
  let savingTerms = Promise.resolve();

  joining.addEventListener("submit", (event) => {
    event.preventDefault();
    const nickname = String(new FormData(joining).get("nickname") ?? "").trim();
    whileBusy(event.submitter, () => room.join(nickname || undefined));
  });
  onPress(ready, () => room.act("ready", { ready: !seatIn(room.race)?.ready }));
  onPress(start, () => savingTerms.then(() => room.act("start")));
  onPress(find("#leave"), () => room.act("leave").then(() => location.assign("/races/")));
  for (const button of document.querySelectorAll("[data-bot]")) {
    onPress(button, () => room.act("bots", { strength: button.getAttribute("data-bot") }));
  }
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
    const isHost = race.you === race.host;
    redraw(find("#seats"), [race.entrants, race.host, race.you], () =>
      race.entrants.map((entrant) => seatRow(room, entrant)),
    );
    const watching = race.spectators ? ` · ${race.spectators} watching` : "";
    find("#head-count").textContent = plural(race.entrants.length, "racer") + watching;
    find("#lobby-hint").textContent = nextStep(race);
    joining.hidden = !!seat;
    find("#seated").hidden = !seat;
    ready.hidden = isHost;
    ready.textContent = seat?.ready ? "Not ready after all" : "I’m ready";
    ready.classList.toggle("primary", !seat?.ready);
    start.disabled = race.entrants.length < 2 || unready(race).length > 0;
    for (const part of document.querySelectorAll("[data-for-host]"))
      part.toggleAttribute("hidden", !isHost);
    for (const button of document.querySelectorAll("[data-bot]")) {
      const username = `bot:${button.getAttribute("data-bot")}`;
      const inTheWay = race.entrants.some((e) => e.username === username || e.kind === "ghost");
      button.toggleAttribute("disabled", inTheWay);
    }
    if (termsShown !== race.version) savingTerms.then(() => writeTerms(terms, room.race));
    termsShown = race.version;
  });
}

/** @param {Race} race */
const unready = ({ entrants, host }) => entrants.filter((e) => !e.ready && e.username !== host);

/** @param {Race} race */
function nextStep(race) {
  const seat = seatIn(race);
  const isHost = race.you === race.host;
  if (!seat) return "Take a seat, or stay on this page to watch.";
  if (race.entrants.length < 2) return "A race needs two. Send someone the link, or add a bot.";
  if (!isHost && !seat.ready) return "Say when you are ready. The host starts the race.";
  const names = unready(race).map(({ name }) => name);
  if (names.length) return `Waiting for ${new Intl.ListFormat("en-GB").format(names)} to be ready.`;
  return isHost ? "Everyone is ready. Start when you like." : "Waiting for the host to start.";
}

/** @param {Room} room @param {Entrant} entrant */
function seatRow(room, entrant) {
  const { host, you } = room.race;
  const { username, name, kind, guest, connected, ready, rating } = entrant;
  const facts = [
    username === you && "You",
    kind === "bot" && "Bot",
    kind === "ghost" && "A recording",
    guest && "Guest",
    rating && `Rating ${rating.value}${rating.provisional ? "?" : ""}`,
    !connected && username !== you && "Not here right now",
  ];
  const removable = you === host && username !== you && kind !== "ghost";
  const remove = () => room.act("remove", { username });
  return h(
    "li",
    { "data-entrant": username },
    avatar(name, kind === "player" ? connected || username === you : null),
    h(
      "span",
      { class: "grow" },
      playerName(entrant),
      h("span", { class: "muted small" }, facts.filter(Boolean).join(" · ")),
    ),
    removable && actionButton("Remove", remove, { style: "quiet", about: name }),
    username === host
      ? badge("Host", "warning")
      : badge(ready ? "Ready" : "Not ready", ready ? "success" : ""),
  );
}

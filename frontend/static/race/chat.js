/** The room's chat. */

import { blockIfSure } from "../friends/relations.js";
import { openReport } from "../moderation/report.js";
import { api } from "../site/api.js";
import { actionButton, emptyState, errorState } from "../site/components.js";
import { fill, find, h, isLaidOut } from "../site/dom.js";
import { _, pgettext } from "../site/i18n.js";
import { toast, whileBusy } from "../site/toast.js";

/** @import { Room } from "./room.js" */
/** @typedef {{id: number, author: import("../site/components.js").Player, text: string}} Message */

const KEPT = 100;

/** @param {Room} room */
export function showChat(room) {
  const log = find("#chat-log");
  /** @type {HTMLFormElement} */
  const form = find("#chat-form");
  /** @type {HTMLInputElement} */
  const field = find("input", form);
  const toggle = find("#chat-toggle");
  const me = () => room.race.you ?? document.body.dataset.player;
  /** @type {Message[]} */
  let messages = [];

  async function load() {
    const newest = messages.at(-1)?.id ?? 0;
    try {
      /** @type {{results: Message[]}} */
      const { results } = await api("GET", room.path("chat"));
      const meanwhile = messages.filter(({ id }) => id > Math.max(newest, results.at(-1)?.id ?? 0));
      messages = [...results, ...meanwhile];
      fill(
        log,
        ...(messages.length ? messages.map(line) : [emptyState("chat", _("Nothing said yet."))]),
      );
      log.scrollTop = log.scrollHeight;
    } catch (error) {
      if (!messages.length) fill(log, errorState(error, load));
    }
  }

  /** @param {Message} message */
  function add(message) {
    if (messages.some(({ id }) => id === message.id)) return;
    const isMine = message.author.username === me();
    const follows = isMine || log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    if (!messages.length) fill(log);
    if (messages.length === KEPT) log.firstChild?.remove();
    messages = [...messages, message].slice(-KEPT);
    log.append(line(message));
    if (follows) log.scrollTop = log.scrollHeight;
    toggle.classList.toggle("has-news", !isLaidOut(log));
    if (log.getBoundingClientRect().top > innerHeight)
      toast(`${message.author.name}: ${message.text}`);
  }

  /** Another player's line opens to show what can be done about it. @param {Message} message */
  function line({ id, author, text }) {
    const words = [h("strong", {}, h("bdi", {}, author.name)), " ", h("bdi", {}, text)];
    if (!me() || author.username === me()) return h("p", { class: "chat-line" }, ...words);
    const actions = [
      actionButton(pgettext("verb: to the moderators", "Report"), () =>
        openReport({ message: id }),
      ),
      actionButton(pgettext("verb", "Block"), () => block(author)),
    ];
    return h(
      "details",
      { class: "chat-line", name: "chat" },
      h("summary", {}, ...words),
      h("div", { class: "actions tight" }, ...actions),
    );
  }

  /** @param {Message["author"]} author */
  async function block(author) {
    if (!(await blockIfSure(author))) return;
    const list = h("a", { class: "button small", href: "/friends/" }, _("Blocked players"));
    toast(_("%(name)s is blocked.", { name: author.name }), { actions: [list], seconds: 10 });
    await load();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value;
    if (!text.trim()) return;
    whileBusy(find("button", form), async () => {
      add(await api("POST", room.path("chat"), { text }));
      if (field.value.startsWith(text)) field.value = field.value.slice(text.length).trimStart();
    });
  });
  // Hands the keys back to the table.
  field.addEventListener("keydown", ({ key }) => key === "Escape" && field.blur());
  toggle.addEventListener("click", () => {
    toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
    toggle.classList.remove("has-news");
    log.scrollTop = log.scrollHeight;
  });

  room.on("chat", ({ message }) => add(message));
  room.on("chat_changed", load);
  room.on("link", () => room.isLive && load());
  room.watch(() => {
    field.disabled = !me();
    field.placeholder = me() ? _("Say something") : _("Join or sign in to chat");
  });
  load();
}

/** The podium, the standings and the grid of deals; and the leaders beside an entrant's table. */

import { faceUrl } from "../cards/faces.js";
import { api } from "../site/api.js";
import {
  actionButton,
  badge,
  emptyState,
  errorState,
  playerName,
  redraw,
} from "../site/components.js";
import { confirmed } from "../site/dialogs.js";
import { find, h, isLaidOut, setText } from "../site/dom.js";
import { clock, ordinal, resultTime } from "../site/format.js";
import { _, ngettext, number, pgettext } from "../site/i18n.js";
import { stakes } from "./next-step.js";

/** @import { Child } from "../site/dom.js" */
/** @import { Result, Room, Row, Tournament } from "./room.js" */
/** @typedef {{title: Child, classes?: string, cell: (row: Row) => Child}} Column */

/** The socket brings the first page of totals. Any other is fetched, at most this often. */
const FETCH_EVERY_MS = 5000;
const PODIUM_CARDS = ["AS", "2H", "3D"];
const LEADERS = 5;

/** @param {Room} room */
export function showStandings(room) {
  const holder = find("#standings-table");
  const query = new URLSearchParams(location.search);
  const view = { page: Number(query.get("page")) || 1, grid: query.has("grid") };
  /** @type {Tournament | Error | null} */
  let fetched = null;
  const isFetched = () => view.page > 1 || view.grid;

  async function load() {
    const search = `?page=${view.page}${view.grid ? "&grid=true" : ""}`;
    const asked = { ...view };
    const answer = await api("GET", room.path() + search).catch((error) => error);
    if (asked.page !== view.page || asked.grid !== view.grid) return;
    // What is on show is better than an error.
    if (!(answer instanceof Error && fetched)) fetched = answer;
    draw();
  }

  /** Kept in the address, so that Back from a replay returns to the grid. @param {Partial<typeof view>} change */
  function turnTo(change) {
    Object.assign(view, change);
    const search = [view.page > 1 && `page=${view.page}`, view.grid && "grid"].filter(Boolean);
    history.replaceState(null, "", search.length ? `?${search.join("&")}` : location.pathname);
    fetched = null;
    draw();
    if (isFetched()) load();
  }

  function draw() {
    const { tournament } = room;
    const { phase, entrant_count } = tournament;
    const title = phase === "scheduled" ? _("Entrants") : _("Standings");
    setText(
      find("#standings-title"),
      entrant_count ? `${title} · ${number(entrant_count)}` : title,
    );
    find("#tabs").hidden = !tournament.round || !entrant_count;
    for (const tab of find("#tabs").children)
      tab.ariaPressed = String(tab.hasAttribute("data-grid") === view.grid);
    const top = phase === "finished" ? tournament.standings.slice(0, 3) : [];
    redraw(find("#podium"), top, () => [podium(top, tournament)]);

    const shown = isFetched() ? fetched : tournament;
    const scrolled = holder.querySelector(".sheet")?.scrollLeft ?? 0;
    const data = shown instanceof Error || !shown ? String(shown) : withoutClocks(shown);
    redraw(holder, [view, data], () => {
      if (shown instanceof Error) return [errorState(shown, () => turnTo({}))];
      if (!shown) return [h("p", { class: "loading" }, _("Loading…"))];
      return [table(shown, view.grid, room), pager(view.page, shown.pages, turnTo)];
    });
    holder.querySelector(".sheet")?.scrollTo(scrolled, 0);
  }

  for (const tab of find("#tabs").children)
    tab.addEventListener("click", () => turnTo({ grid: tab.hasAttribute("data-grid") }));
  let lastSeen = "";
  setInterval(() => {
    const seen = JSON.stringify(withoutClocks(room.tournament));
    const mayHaveChanged = room.tournament.phase === "running" || seen !== lastSeen;
    if (isFetched() && mayHaveChanged && !document.hidden && isLaidOut(holder)) {
      lastSeen = seen;
      load();
    }
  }, FETCH_EVERY_MS);
  room.watch(draw);
  if (isFetched()) load();
}

/** @param {Room} room */
export function showLeaders(room) {
  room.watch(() => {
    const { tournament } = room;
    const rows = withOwn(tournament.standings.slice(0, LEADERS), tournament.entry);
    setText(find("#stakes"), stakes(tournament));
    redraw(find("#leaders"), rows, () =>
      rows.map((row) =>
        h(
          "li",
          { class: `standing${row.username === tournament.entry?.username ? " is-mine" : ""}` },
          h("strong", { class: "standing-name" }, `${row.rank ?? "–"}. ${row.name}`),
          h("span", {}, score(row, tournament)),
          homeBar(row.latest?.home ?? 0),
          h("span", { class: "standing-detail" }, progress(row, tournament)),
        ),
      ),
    );
  });
}

/** @param {Tournament} tournament */
const withoutClocks = (tournament) => ({
  ...tournament,
  starts_in_ms: 0,
  ends_in_ms: 0,
  wait_ends_in_ms: 0,
});

/** @param {Row[]} rows @param {Row | null} own */
function withOwn(rows, own) {
  const isElsewhere = own && !own.removed && !rows.some((row) => row.username === own.username);
  return isElsewhere ? [...rows, own] : rows;
}

/** @param {Row} row @param {Tournament} tournament */
export const score = (row, { format }) =>
  format === "open"
    ? ngettext("%(count)s won", "%(count)s won", row.won)
    : ngettext("%(count)s pt", "%(count)s pts", row.points);

/** @param {number} home */
function homeBar(home) {
  const bar = h("span", { class: "standing-bar", "aria-hidden": "true" });
  bar.style.setProperty("--done", String(home / 52));
  return bar;
}

/** @param {Row} row @param {Tournament} tournament */
function progress({ latest, played, out_after, left }, { format, deal_count }) {
  if (out_after) return _("Out in round %(round)s", { round: out_after });
  if (latest?.status === "playing")
    return format === "open"
      ? ngettext(
          "Deal %(number)s: %(count)s home",
          "Deal %(number)s: %(count)s home",
          latest.home,
          { number: played },
        )
      : ngettext("%(count)s home", "%(count)s home", latest.home);
  if (format === "open") return _("%(played)s of %(total)s played", { played, total: deal_count });
  if (left) return pgettext("a player who has left", "Left");
  if (!latest) return _("Next round");
  return latest.time_ms === null
    ? _("Not won")
    : _("Won in %(time)s", { time: resultTime(latest.time_ms) });
}

/** @param {Row[]} top @param {Tournament} tournament */
function podium(top, tournament) {
  const places = top
    .filter((row) => row.won || row.points)
    .map((row) => {
      const face = h("img", { src: faceUrl(PODIUM_CARDS[(row.rank ?? 1) - 1]), alt: "" });
      const card = h("span", { class: "podium-card", "data-face": true }, face);
      return h("li", {}, card, playerName(row), h("b", {}, score(row, tournament)));
    });
  const attributes = { class: "podium plain-list", "aria-label": _("The podium") };
  return places.length > 0 && h("ol", attributes, ...places);
}

/** @param {Tournament} tournament @param {boolean} grid @param {Room} room */
function table(tournament, grid, room) {
  const { standings, entry, round, entrant_count, phase } = tournament;
  if (!entrant_count) {
    const isOver = phase === "finished" || phase === "cancelled";
    return emptyState("people", isOver ? _("Nobody entered.") : _("Nobody has joined yet."));
  }
  const columns = !round ? [] : grid ? dealColumns(tournament) : totalColumns(tournament);
  if (tournament.may_organise && !grid && (phase === "scheduled" || phase === "running"))
    columns.push(removalColumn(room));
  /** @param {Row} row */
  const line = (row) =>
    h(
      "tr",
      { class: row.username === entry?.username && "mine" },
      round > 0 && h("td", {}, rankMark(row, tournament)),
      h("th", { scope: "row" }, playerName(row), row.rank === null && badge(_("not listed"))),
      ...columns.map(({ classes, cell }) => h("td", { class: classes }, cell(row))),
    );
  const head = h(
    "tr",
    {},
    round > 0 && h("th", { scope: "col" }, pgettext("on a board", "Rank")),
    h("th", { scope: "col" }, _("Player")),
    ...columns.map(({ title, classes }) => h("th", { scope: "col", class: classes }, title)),
  );
  const body = h("tbody", {}, ...withOwn(standings, entry).map(line));
  const whole = h("table", { class: "data-table standings" }, h("thead", {}, head), body);
  const region = { class: "sheet", tabindex: 0, role: "region", "aria-label": _("Deal by deal") };
  return grid ? h("div", region, whole) : whole;
}

/** A medal is for someone who has scored. @param {Row} row @param {Tournament} tournament */
function rankMark({ rank, won, points }, { phase }) {
  const medal = (won || points) && phase !== "cancelled" ? `rank-${rank}` : "";
  return h("span", { class: `rank ${medal}` }, rank ?? "–");
}

/** @param {Tournament} tournament @returns {Column[]} */
function totalColumns(tournament) {
  const { format, phase, knockout } = tournament;
  const isOpen = format === "open";
  /** @param {Row} row */
  const now = (row) =>
    h(
      "span",
      { class: "now" },
      progress(row, tournament),
      row.latest?.status === "playing" && homeBar(row.latest.home),
    );
  /** @type {(Column | false)[]} */
  const columns = [
    phase === "running" && { title: _("Now"), cell: now },
    phase !== "running" &&
      knockout && {
        title: pgettext("a tournament’s round", "Round"),
        classes: "number",
        cell: (row) => row.out_after ?? "–",
      },
    {
      title: pgettext("how many deals", "Won"),
      classes: `number ${isOpen ? "ranked-by" : "wide-only"}`,
      cell: (row) => row.won,
    },
    {
      title: pgettext("of a game", "Time"),
      classes: `number ${isOpen && phase !== "running" ? "" : "wide-only"}`,
      cell: (row) => (row.won ? resultTime(row.time_ms) : "–"),
    },
    !isOpen && {
      title: _("Points"),
      classes: "number ranked-by",
      cell: (row) => number(row.points),
    },
  ];
  return columns.filter((column) => column !== false);
}

/** @param {Tournament} tournament @returns {Column[]} */
function dealColumns({ deals, pars, format, round }) {
  return deals.slice(0, format === "open" ? undefined : round).map((deal, index) => ({
    title: h(
      "span",
      { class: "deal-head" },
      deal
        ? h(
            "a",
            { href: `/deals/${deal}/`, title: _("Deal %(number)s", { number: deal }) },
            index + 1,
          )
        : index + 1,
      pars[index] && h("small", {}, _("par %(par)s", { par: pars[index] })),
    ),
    classes: "deal",
    cell: (row) => resultCell(row.results?.[index], row.name, index + 1),
  }));
}

/** @param {Result | null | undefined} result @param {string} name @param {number} deal */
function resultCell(result, name, deal) {
  if (!result) return "";
  const { game, outcome, time_ms, moves, home, place } = result;
  const [main, detail] = {
    playing: ["…", _("playing")],
    won: [clock(time_ms), ngettext("%(count)s move", "%(count)s moves", moves)],
    waiting: [clock(time_ms), _("not counted")],
    unfinished: [`${home}/52`, _("not won")],
    unplayed: ["–", _("no move")],
    voided: ["–", pgettext("a result that does not count", "void")],
  }[outcome];
  const small = h("small", {}, place ? `${ordinal(place)} · +${result.points}` : detail);
  const attributes = { class: "result", "data-outcome": outcome };
  const title = ngettext(
    "%(name)s, deal %(number)s: %(count)s move. Open the replay.",
    "%(name)s, deal %(number)s: %(count)s moves. Open the replay.",
    moves,
    { name, number: deal },
  );
  return game
    ? h("a", { ...attributes, href: `/games/${game}/`, title }, main, " ", small)
    : h("span", attributes, main, " ", small);
}

/** @param {Room} room @returns {Column} */
function removalColumn(room) {
  /** @param {Row} row */
  async function remove({ username, name }) {
    const text = _(
      "Their results leave the standings, and they cannot join this tournament again.",
    );
    if (
      await confirmed({
        title: pgettext("a player from an event", "Remove %(name)s?", { name }),
        text,
        yes: pgettext("a player from an event", "Remove"),
        no: _("Keep them"),
      })
    )
      await room.act("remove", { username });
  }
  return {
    title: h("span", { class: "visually-hidden" }, pgettext("a player from an event", "Remove")),
    classes: "removal",
    cell: (row) =>
      row.username !== document.body.dataset.player &&
      actionButton(pgettext("a player from an event", "Remove"), () => remove(row), {
        style: "quiet",
        about: row.name,
      }),
  };
}

/** @param {number} page @param {number} pages @param {(change: {page: number}) => void} turnTo */
function pager(page, pages, turnTo) {
  /** @param {string} label @param {number} to */
  const button = (label, to) =>
    h(
      "span",
      { class: "actions" },
      to >= 1 && to <= pages && actionButton(label, () => turnTo({ page: to })),
    );
  const place = h(
    "span",
    { class: "muted small" },
    _("Page %(page)s of %(pages)s", { page, pages }),
  );
  const parts = [
    button(pgettext("page", "Previous"), Math.min(page - 1, pages)),
    place,
    button(pgettext("page", "Next"), page + 1),
  ];
  return (
    (pages > 1 || page > 1) && h("nav", { class: "pager", "aria-label": _("Pages") }, ...parts)
  );
}

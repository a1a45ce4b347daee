/** The analysis board in analysis/board.html: a line to watch, and the solver to ask about it. */

import { describeMove } from "../game/describe.js";
import { Replay } from "../game/replay.js";
import { moveList } from "../game/replay-controls.js";
import { isWon } from "../game/rules/play.js";
import { fill, find, h } from "../site/dom.js";
import { _, ngettext } from "../site/i18n.js";
import { whileBusy } from "../site/toast.js";
import { Chart } from "./chart.js";
import { showExport } from "./export.js";
import { inWords, momentPanel, momentsOf } from "./moments.js";
import { bestLine, faultAt, remark, summary } from "./review.js";
import { againstPar, ask, factsOf } from "./solver.js";
import { asPaste, asRecording, playOn } from "./study.js";

/** @import { Review } from "./review.js" */
/** @import { Study } from "./study.js" */
/**
 * @typedef {object} Options
 * @property {string} [gameId] A stored game's review is kept for it.
 * @property {() => void} [onReview]
 * @property {(message: string) => void} [onRefusal]
 */

const NO_WIN = {
  lost: _("This position cannot be won: the solver tried every way."),
  unknown: _("The solver ran out of room before it could tell. It may still be winnable."),
};

/** @param {number} moves @param {number} step */
const winnableIn = (moves, step) =>
  step
    ? ngettext(
        "After move %(number)s: winnable in %(count)s move.",
        "After move %(number)s: winnable in %(count)s moves.",
        moves,
        { number: step },
      )
    : ngettext(
        "From the start: winnable in %(count)s move.",
        "From the start: winnable in %(count)s moves.",
        moves,
      );

/** @param {keyof typeof NO_WIN} verdict @param {number} step */
const noWin = (verdict, step) =>
  step
    ? _("After move %(number)s: %(verdict)s", { number: step, verdict: NO_WIN[verdict] })
    : _("From the start: %(verdict)s", { verdict: NO_WIN[verdict] });

/** @param {string} name */
const part = (name) => find(`main [data-part="${name}"]`);

export class AnalysisBoard {
  #study;
  #options;
  /** The study, or the solver's variation on it. */
  #shown;
  /** The step at which the variation on show leaves the study. @type {number | null} */
  #branch = null;
  /** @type {Review | null} */
  #review = null;
  /** @type {Chart | null} */
  #chart = null;
  #replay;
  #life = new AbortController();

  /** @param {Study} study @param {Options} [options] */
  constructor(study, options = {}) {
    this.#study = this.#shown = study;
    this.#options = options;
    this.#replay = this.#mount();
    this.#onClick("review", () => this.#askForReview());
    this.#onClick("solve", () => this.#solve());
    this.#onClick("back", () => this.#show(study, null, this.#branch ?? 0));
    this.#onClick("play-on", () => playOn(this.#shown, this.#replay.step));
    this.#onClick("export", () => showExport(this.#shown, this.#replay.step));
    for (const name of ["answer", "story", "chart"]) fill(part(name));
    part("cost").hidden = false;
    this.#render();
    this.#showPar();
  }

  destroy() {
    this.#life.abort();
    this.#replay.destroy();
    part("story").hidden = true;
  }

  /** @param {string} name @param {() => unknown} action */
  #onClick(name, action) {
    const { signal } = this.#life;
    part(name).addEventListener("click", () => whileBusy(part(name), action), { signal });
  }

  #mount() {
    const replay = new Replay(part("replay"), asRecording(this.#shown), { keys: true });
    replay.on("step", () => this.#render());
    const list = moveList(replay);
    list.querySelectorAll("button").forEach((button, i) => {
      const played = this.#branch === null || i < this.#branch;
      const kind = played ? this.#review && faultAt(this.#review, i + 1) : "solvers";
      // A pasted line keeps its notation, to be compared with the text that it came from.
      const step = this.#options.gameId && replay.timeline.frames[i + 1].play.done?.top;
      if (step) button.textContent = `${i + 1}. ${inWords(step)}`;
      if (kind) button.classList.add(`is-${kind}`);
    });
    fill(part("moves"), this.#shown.line.length > 0 && list);
    return replay;
  }

  /** @param {Study} shown @param {number | null} branch @param {number} step */
  #show(shown, branch, step) {
    this.#replay.destroy();
    [this.#shown, this.#branch] = [shown, branch];
    this.#replay = this.#mount();
    this.#replay.goTo(step);
    this.#render();
  }

  /** @param {Study} from @param {number} step @param {string[]} moves */
  #branchOff(from, step, moves) {
    const branch = from === this.#study ? step : Math.min(step, this.#branch ?? step);
    this.#show({ ...from, line: [...from.line.slice(0, step), ...moves] }, branch, step);
  }

  async #solve() {
    const [from, { step }] = [this.#shown, this.#replay];
    const answer = await this.#thinking("analysis/", asPaste(from, step));
    if (!answer) return;
    const verdict = /** @type {"winnable" | keyof typeof NO_WIN} */ (answer.verdict);
    const won = verdict === "winnable";
    this.#say(won ? winnableIn(answer.moves, step) : noWin(verdict, step), verdict);
    const variation =
      from.autoplay === answer.autoplay ? from : { ...from, autoplay: answer.autoplay };
    if (won) this.#branchOff(variation, step, answer.solution);
  }

  async #askForReview() {
    /** @type {Review | null} */
    const review = await (this.#options.gameId
      ? this.#thinking(`games/${this.#options.gameId}/review/`)
      : this.#thinking("analysis/review/", asPaste(this.#study)));
    if (!review) return;
    /** @param {number} step */
    const goTo = (step) =>
      this.#branch === null ? this.#replay.goTo(step) : this.#show(this.#study, null, step);
    this.#review = review;
    this.#chart = new Chart(review, goTo);
    fill(part("chart"), this.#chart.element);
    this.#say(summary(review), review.verdict);
    const moments = momentsOf(review, this.#study);
    const first = review.points.findIndex((_point, step) => faultAt(review, step));
    this.#show(this.#study, null, review.losing_move ?? Math.max(0, first));
    const headline = h("h2", { class: "review-headline", tabindex: -1 }, summary(review));
    const watch = this.#watch.bind(this);
    const panels = moments.map((each) => momentPanel(each, this.#study, watch, this.#life.signal));
    const leads = [
      "",
      _("The moment that mattered most:"),
      _("The two moments that mattered most:"),
      _("The three moments that mattered most:"),
    ];
    const nothing = review.last_winnable === null ? "" : _("No single move cost more than one.");
    const lead = h("p", { class: "muted" }, leads[moments.length] || nothing);
    fill(part("story"), h("div", {}, headline, lead), ...panels);
    part("story").hidden = false;
    this.#options.onReview?.();
    headline.focus();
  }

  /** Brings the board into view, at that step of the game. @param {number} step */
  visit(step) {
    this.#show(this.#study, null, step);
    this.#reveal();
  }

  /** @param {string[]} before It may leave the game's line, as one that was undone does. @param {string[]} better */
  #watch(before, better) {
    const parting = before.findIndex((move, i) => move !== this.#study.line[i]);
    const variation = { ...this.#study, line: [...before, ...better] };
    this.#show(variation, parting < 0 ? before.length : parting, before.length);
    this.#reveal();
  }

  #reveal() {
    // "Next move", by its place before "Last move" and the slider: its label is translated.
    const next = find(".replay-controls button:has(+ button + input)", part("replay"));
    next.focus({ preventScroll: true });
    find(".analysis").scrollIntoView();
  }

  /** The answer, or null after a refusal or once the board has gone. @param {string} path @param {unknown} [body] */
  async #thinking(path, body) {
    this.#say(_("The solver is thinking…"), "thinking");
    const answer = await ask("POST", path, body).catch((error) => {
      if (!this.#life.signal.aborted) this.#say(error.message, "refused");
      this.#options.onRefusal?.(error.message);
      return null;
    });
    if (this.#life.signal.aborted || !answer) return null;
    part("cost").hidden = true;
    return answer;
  }

  /** @param {string} text @param {string} mood */
  #say(text, mood) {
    fill(part("answer"), h("p", { class: `verdict is-${mood}` }, text));
  }

  #render() {
    const { step, timeline, board } = this.#replay;
    const { play } = timeline.frames[step];
    const onBranch = this.#branch !== null;
    for (const name of ["solve", "play-on"])
      part(name).toggleAttribute("disabled", isWon(play.position));
    part("review").hidden = !(this.#study.line.length || this.#options.gameId) || !!this.#review;
    part("back").hidden = !onBranch || !this.#study.line.length;
    part("no-moves").hidden = this.#shown.line.length > 0;
    this.#chart?.show(Math.min(step, this.#branch ?? step));

    const next = step >= (this.#branch ?? Infinity) && timeline.frames[step + 1]?.play.done?.top;
    board.mark("is-hinted", next ? [...next.cards, next.transfer.to] : []);
    const remarks = onBranch
      ? this.#remarkOnBranch(step)
      : this.#review && this.#remarkOn(this.#review, step);
    fill(part("remark"), ...(remarks ?? []));
  }

  /** @param {number} step */
  #remarkOnBranch(step) {
    const { frames, last } = this.#replay.timeline;
    const next = frames[step + 1]?.play.done?.top;
    const left = frames[last].play.moves - frames[step].play.moves;
    const title =
      step < (this.#branch ?? 0) ? _("Before the solver's line") : _("The solver's line");
    const text = next
      ? ngettext(
          "Next: %(move)s. %(count)s move to go.",
          "Next: %(move)s. %(count)s moves to go.",
          left,
          { move: describeMove(next) },
        )
      : _("The game is won.");
    return [h("p", {}, h("strong", {}, title)), h("p", {}, text)];
  }

  /** @param {Review} review @param {number} step */
  #remarkOn(review, step) {
    const played = this.#replay.timeline.frames[step].play.done?.top;
    const onclick = () => this.#branchOff(this.#study, step - 1, bestLine(review, step - 1));
    /** @param {Event} event */
    const retry = (event) => whileBusy(event.currentTarget, () => playOn(this.#study, step - 1));
    const hadBetter = step === review.losing_move || !!review.points[step].wasted;
    return [
      h(
        "p",
        {},
        h(
          "strong",
          {},
          played
            ? _("Move %(number)s: %(move)s", { number: step, move: describeMove(played) })
            : _("The start"),
        ),
      ),
      h("p", {}, remark(review, step)),
      hadBetter &&
        h(
          "div",
          { class: "actions" },
          h("button", { class: "button small", onclick }, _("Show the better line")),
          h("button", { class: "button small", onclick: retry }, _("Try it again")),
        ),
    ];
  }

  async #showPar() {
    const { deal, start_position, line } = this.#study;
    const { moves, position } = this.#replay.timeline.frames[line.length].play;
    const ending = isWon(position)
      ? ngettext("Won in %(count)s move", "Won in %(count)s moves", moves)
      : ngettext("Unfinished after %(count)s move", "Unfinished after %(count)s moves", moves);
    const result = line.length ? ending : "";
    part("result").textContent = result;
    if (!deal || start_position.cells.length < 4) return;
    // Crawlers open this page too, so only a win is worth a search.
    const facts = isWon(position) ? await factsOf(deal).catch(() => null) : this.#study;
    if (!facts?.par || this.#life.signal.aborted) return;
    const par = isWon(position)
      ? againstPar(moves, facts.par)
      : _("Par %(par)s", { par: facts.par });
    part("result").textContent = result ? `${result} · ${par}` : par;
  }
}

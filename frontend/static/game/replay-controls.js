/** A replay's buttons and slider, and its list of moves. */

import { h, setText } from "../site/dom.js";
import { clock } from "../site/format.js";
import { _, number, pgettext } from "../site/i18n.js";
import { describeMove } from "./describe.js";
import { CONTROLS } from "./rules/play.js";

/** @import { Replay } from "./replay.js" */

const SPEEDS = [1, 2, 4, 8];
const PLAY = pgettext("a recording", "Play");
/** @type {Record<string, string>} */
const CONTROL_NAMES = {
  undo: pgettext("in a list of moves", "undo"),
  redo: pgettext("in a list of moves", "redo"),
  restart: pgettext("in a list of moves", "restart"),
};
const ICONS = {
  first: "M7 6v12M17 6l-6 6 6 6",
  previous: "m15 6-6 6 6 6",
  next: "m9 6 6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  play: "M8 5.5v13L18.5 12z",
  pause: "M9 6v12M15 6v12",
};

/** @param {string} path */
const icon = (path) =>
  `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;

/** @param {string} label @param {string} path @param {() => void} onclick */
function button(label, path, onclick) {
  const element = h("button", { type: "button", "aria-label": label, title: label, onclick });
  element.innerHTML = icon(path);
  return element;
}

/** @param {Replay} replay @param {number} step */
function describe({ timeline }, step) {
  const { command, play } = timeline.frames[step];
  if (!play.done || CONTROLS.includes(command))
    return CONTROL_NAMES[command] ?? pgettext("before the first move", "the deal");
  return describeMove(play.done.top);
}

/** @param {Replay} replay @param {AbortSignal | null} keysUntil */
export function replayControls(replay, keysUntil) {
  const { last, duration } = replay.timeline;
  const toggle = () => (replay.playing ? replay.pause() : replay.play());
  /** @type {Record<string, () => void>} */
  const keys = {
    Home: () => replay.goTo(0),
    ArrowLeft: () => replay.goTo(replay.step - 1),
    ArrowRight: () => replay.goTo(replay.step + 1),
    End: () => replay.goTo(last),
    " ": toggle,
  };
  const play = button(PLAY, ICONS.play, toggle);
  const time = h("span", { class: "replay-time" });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: 0,
    "aria-label": pgettext("a noun", "Move"),
  });
  slider.oninput = () => replay.goTo(slider.valueAsNumber);
  const speed = h("button", { type: "button", title: _("Speed") }, "1×");
  speed.onclick = () => {
    replay.speed = SPEEDS[(SPEEDS.indexOf(replay.speed) + 1) % SPEEDS.length];
    speed.textContent = `${replay.speed}×`;
  };

  const showStep = () => {
    slider.valueAsNumber = replay.step;
    slider.ariaValueText = _("%(step)s of %(last)s: %(move)s", {
      step: number(replay.step),
      last: number(last),
      move: describe(replay, replay.step),
    });
  };
  const showTime = () => {
    setText(time, `${clock(replay.ms)} / ${clock(duration)}`);
    const label = replay.playing ? _("Pause") : PLAY;
    if (play.title === label) return;
    play.title = play.ariaLabel = label;
    play.innerHTML = icon(replay.playing ? ICONS.pause : ICONS.play);
  };
  replay.on("step", showStep);
  replay.on("time", showTime);
  showStep();
  showTime();

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const own = `input, textarea, select, dialog${event.key === " " ? ", button, summary" : ""}`;
    const taken =
      event.defaultPrevented || (event.target instanceof Element && event.target.closest(own));
    if (taken || event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  };
  if (keysUntil) document.addEventListener("keydown", onKey, { signal: keysUntil });

  return h(
    "div",
    { class: "replay-controls", role: "group", "aria-label": _("Replay controls") },
    button(_("First move"), ICONS.first, keys.Home),
    button(_("Previous move"), ICONS.previous, keys.ArrowLeft),
    play,
    button(_("Next move"), ICONS.next, keys.ArrowRight),
    button(_("Last move"), ICONS.last, keys.End),
    slider,
    time,
    speed,
  );
}

/** Every command as a button with data-step, following the replay. @param {Replay} replay */
export function moveList(replay) {
  const list = h("ol", { class: "move-list", "aria-label": pgettext("a list of them", "Moves") });
  const buttons = replay.timeline.frames.slice(1).map(({ command }, i) => {
    const title = `${i + 1}. ${describe(replay, i + 1)}`;
    const kind = CONTROLS.includes(command) && "is-control";
    const move = h(
      "button",
      { type: "button", class: kind, title, "data-step": i + 1, tabindex: i ? -1 : 0 },
      CONTROL_NAMES[command] ?? command,
    );
    move.onclick = () => replay.goTo(i + 1);
    list.append(h("li", {}, move, " "));
    return move;
  });
  let current = buttons[0];
  replay.on("step", () => {
    Object.assign(current, { ariaCurrent: null, tabIndex: -1 });
    current = buttons[Math.max(0, replay.step - 1)];
    Object.assign(current, { ariaCurrent: replay.step ? "step" : null, tabIndex: 0 });
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  });
  return list;
}

/** Two-key notation, shortcuts, and walking the piles with the arrow keys. */

import { isColumn } from "../board/piles.js";
import { RANKS } from "../cards/cards.js";

/** @import { Board } from "../board/board.js" */
/** @import { Table } from "./table.js" */

const TYPING = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])";

/** Whether a key is meant for a field or a dialog. @param {KeyboardEvent} event */
const isForAnother = (event) =>
  event.defaultPrevented ||
  event.altKey ||
  (event.target instanceof Element && event.target.closest(`${TYPING}, dialog:modal`) !== null);

/** @param {Table} table */
export function listenToKeys(table) {
  const { board, input } = table;
  /** A key that needs a second: "s" for a rank to show, "v" for a number of cards. */
  let prefix = "";

  /** @param {KeyboardEvent} event @returns {unknown} False leaves the key to the browser. */
  function handle(event) {
    const key = keyOf(event);
    if (key === "shift") return false;
    const first = prefix;
    prefix = "";
    if (key === "z" && event.shiftKey) return table.press("y");
    if (event.ctrlKey || event.metaKey) return (key === "z" || key === "y") && table.press(key);
    if (first === "s" && key.length === 1) return table.showRank(rankFor(key));
    if (first === "v" && /^[1-9a-d]$/.test(key)) return input.holdExactly(Number.parseInt(key, 16));
    if (/^[1-8a-dh]$/.test(key)) return event.repeat || input.pick(key === "h" ? "H" : key);
    if (key === "s" || key === "v") {
      prefix = key;
      return true;
    }
    if (key === "escape") return table.cancelMove();
    const more = { "+": 1, "=": 1, "-": -1 }[key];
    if (more && input.held) return input.holdExactly(input.held.count + more);
    if (key.startsWith("arrow")) return walk(board, key, event.target);
    return table.press(key === "u" || key === "backspace" ? "z" : key, event.repeat);
  }

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (!event.key || isForAnother(event) || !table.root.offsetParent) return;
    if (handle(event) !== false && event.key !== "Escape") event.preventDefault();
  };
  document.addEventListener("keydown", onKey);

  // Enter, Space and a screen reader all click a pile's button without a pointer.
  board.element.addEventListener("click", (event) => {
    const pile = pileOf(event.target);
    if (pile && !event.detail) input.pick(pile);
  });
  const showFocus = () => {
    const pile = pileOf(board.element.querySelector(":focus-visible"));
    board.mark("is-focused", pile ? [pile] : []);
  };
  board.element.addEventListener("focusin", showFocus);
  board.element.addEventListener("focusout", () => board.mark("is-focused", []));
  table.use({ onChange: () => pileOf(document.activeElement) && showFocus() });
}

/**
 * Goes by the key's place where the layout has no digit or Latin letter there, as on a French
 * keyboard's top row or a Russian keyboard.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code, shiftKey }) {
  if (code.startsWith("Digit") && !shiftKey) return code.slice(-1);
  return (code.startsWith("Key") && key > "~" ? code.slice(-1) : key).toLowerCase();
}

/** @param {string} key */
function rankFor(key) {
  const rank = { 0: "T", 1: "A" }[key] ?? key.toUpperCase();
  return RANKS.includes(rank) ? rank : "";
}

/** @param {EventTarget | null} target */
const pileOf = (target) => (target instanceof HTMLElement ? target.dataset.pile : undefined);

/** The piles are two rows, however they are drawn. @param {Board} board @param {string} key @param {EventTarget | null} target */
function walk({ slots }, key, target) {
  const from = pileOf(target);
  if (!from && target instanceof Element && target.closest("input, [popover]")) return false;
  let to = "1";
  if (from) {
    const piles = [...slots.keys()];
    const row = piles.filter((pile) => isColumn(pile) === isColumn(from));
    const other = piles.filter((pile) => !row.includes(pile));
    const at = row.indexOf(from);
    const step = { arrowleft: -1, arrowright: 1 }[key];
    to = step ? row[(at + step + row.length) % row.length] : other[Math.min(at, other.length - 1)];
  }
  for (const [pile, { element }] of slots) element.tabIndex = pile === to ? 0 : -1;
  slots.get(to)?.element.focus();
}

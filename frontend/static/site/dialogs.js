import { h } from "./dom.js";

/**
 * Opens a modal dialog that leaves the page when it closes.
 * @param {Record<string, string>} attributes @param {Node} content
 */
export function showDialog(attributes, content) {
  const dialog = h("dialog", { ...attributes, onclose: () => dialog.remove() }, content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone. The safe answer has the focus.
 * @param {{title: string, text: string, yes: string, no: string, style?: "danger" | "primary"}} words
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes, no, style = "danger" }) {
  const buttons = [
    h("button", { class: `button ${style}`, value: "yes" }, yes),
    h("button", { class: "button", autofocus: true }, no),
  ];
  const form = h(
    "form",
    { class: "stack", method: "dialog" },
    h("h2", {}, title),
    h("p", { class: "muted" }, text),
    h("div", { class: "actions" }, ...buttons),
  );
  const dialog = showDialog({ "aria-label": title, closedby: "any" }, form);
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

import { h } from "./dom.js";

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
  const dialog = h(
    "dialog",
    { "aria-label": title, closedby: "any" },
    h(
      "form",
      { class: "stack", method: "dialog" },
      h("h2", {}, title),
      h("p", { class: "muted" }, text),
      h("div", { class: "actions" }, ...buttons),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

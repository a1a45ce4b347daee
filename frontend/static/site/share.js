import { _ } from "./i18n.js";
import { toast } from "./toast.js";

/**
 * Copies text. A page served over plain HTTP has no clipboard, so there it is shown instead.
 * @param {string} text @param {string} confirmation
 */
export async function copy(text, confirmation) {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    toast(_("Copy this: %(text)s", { text }), { seconds: 20 });
  }
}

/**
 * Opens the share sheet of a phone or tablet, and elsewhere copies.
 * @param {{text: string, url?: string}} what @param {string} confirmation
 */
export async function share(what, confirmation) {
  // Closing the sheet rejects, and is no error.
  if (navigator.share && matchMedia("(pointer: coarse)").matches)
    await navigator.share(what).catch(() => {});
  else await copy(what.url ? `${what.text} ${what.url}` : what.text, confirmation);
}

import { toast } from "../site/toast.js";

/**
 * Copies text. A page served over plain HTTP has no clipboard, so there it is shown instead.
 * @param {string} text @param {string} confirmation
 */
export async function copy(text, confirmation) {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    toast(`Copy this: ${text}`, { seconds: 20 });
  }
}

import { copy } from "../game/clipboard.js";

/** Passes on a daily result, with a link to today's deal and none to the replay. @param {string} text */
export async function shareDaily(text) {
  const message = `${text}\n${location.origin}/daily/`;
  // Closing the device's share sheet rejects, and is no error.
  if (navigator.share && matchMedia("(pointer: coarse)").matches)
    await navigator.share({ text: message }).catch(() => {});
  else await copy(message, "Your result is copied. It gives nothing away.");
}

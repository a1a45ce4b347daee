// allauth's script runs the browser's dialog, and reports a failure only to the console.

import { _ } from "../site/i18n.js";

/** @param {unknown} failure */
function explain(failure) {
  const name = failure instanceof Error ? failure.name : "";
  if (!isSecureContext || name === "SecurityError")
    return _("Passkeys need an https address with a name in it, or localhost.");
  if (!window.PublicKeyCredential) return _("This browser cannot use passkeys.");
  if (name === "InvalidStateError") return _("This device already has a passkey for your account.");
  if (name === "NotAllowedError")
    return _("No passkey was used. Try again when you have it at hand.");
  return _("The passkey did not work. Reload the page and try again.");
}

document.addEventListener("allauth.error", (event) => {
  const notice = document.getElementById("passkey-error");
  if (!(notice && event instanceof CustomEvent)) return;
  event.preventDefault();
  notice.textContent = explain(event.detail.exception);
  notice.hidden = false;
});

// Enter in the name field would send the form before there is a passkey in it.
const button = document.getElementById("passkey");
button?.closest("form")?.addEventListener("submit", (event) => {
  event.preventDefault();
  button.click();
});

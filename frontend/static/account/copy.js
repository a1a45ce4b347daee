import { _ } from "../site/i18n.js";
import { copy } from "../site/share.js";

for (const button of document.querySelectorAll("[data-copy]")) {
  const source = document.getElementById(button.getAttribute("data-copy") ?? "");
  button.addEventListener("click", () => copy(source?.textContent ?? "", _("Copied.")));
}

/** Wires up the Report buttons. The dialog loads on first use. */

import { lazily } from "../site/api.js";
import { whileBusy } from "../site/toast.js";

const load = lazily(() => import("./report.js"));

for (const button of document.querySelectorAll("button[data-report]")) {
  if (!(button instanceof HTMLElement)) continue;
  const { report = "player", reported = "" } = button.dataset;
  button.onclick = () =>
    whileBusy(button, async () => {
      (await load()).openReport({ [report]: reported });
    });
}

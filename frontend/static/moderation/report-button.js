/** Wires up the buttons of moderation/_report_button.html. The dialog loads on first use. */

for (const button of document.querySelectorAll("button[data-report]")) {
  if (!(button instanceof HTMLElement)) continue;
  const { report, reported = "" } = button.dataset;
  button.onclick = async () => {
    const { openReport } = await import("./report.js");
    openReport(report === "game" ? { game: reported } : { player: reported });
  };
}

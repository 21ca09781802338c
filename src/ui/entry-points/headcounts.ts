// A token that enters or leaves a zone changes a few words. They are changed where they stand, as drawing the
// scoreboard again would cost many times the move itself.
import { onChange } from "../../state/changes.js";
import { zonesNow } from "../../state/seen/zones.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import { openPanels } from "../framework/panel.js";
import { viewedScene } from "../framework/viewport.js";
import { zoneLayer } from "../overlay/zones.js";
import { forecastText, zoneStatus, type ObjectiveStatus } from "../sitrep/objective-status.js";
import { Scoreboard } from "../sitrep/scoreboard.js";

function setText(target: Element | null, text: string): void {
  if (target && target.textContent !== text) target.textContent = text;
}

function showStatus(row: HTMLElement | null, { holding, icon, text }: ObjectiveStatus): void {
  if (!row) return;
  setText(row.querySelector("[data-status]"), text);
  if (row.dataset.holding === holding) return;
  row.dataset.holding = holding;
  row.querySelector(".dig-in-control")?.setAttribute("class", `dig-in-control dig-in-${holding}`);
  row.querySelector(".dig-in-control i")?.setAttribute("class", `fa-solid fa-${icon}`);
}

export function followHeadcounts(): void {
  onChange((change) => {
    if (change.kind !== "headcounts" || change.scene !== viewedScene()) return;
    const inPlay = inPlayOn(change.scene);
    if (!inPlay) return;
    const now = zonesNow(inPlay);
    const boards = openPanels()
      .filter((panel) => panel instanceof Scoreboard && panel.rendered)
      .map(({ element }) => element);
    for (const zone of change.zones) {
      const status = zoneStatus(inPlay, zone, now);
      for (const root of [zoneLayer(), ...boards]) showStatus(root.querySelector(`[data-zone="${zone}"]`), status);
    }
    for (const board of boards) setText(board.querySelector("[data-forecast]"), forecastText(inPlay, now));
  });
}

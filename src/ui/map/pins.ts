// What is shown on the ground: a site's progress, and the hazards that this user knows of.
import { progressOf } from "../../records/progress.js";
import { openJob } from "../../records/work.js";
import { counting } from "../../systems/characters.js";
import type { Point } from "../../world/geometry.js";
import { hazardsOf } from "../../world/hazards.js";
import { t } from "../../world/text.js";
import { knows, type Work } from "../../world/works.js";
import { element, icon, labelled } from "../element.js";

function pin({ x, y }: Point, className: string, label: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(labelled(element("div", `dig-in-pin ${className}`, ...children), label), { role: "img" });
  made.style.left = `${x}px`;
  made.style.top = `${y}px`;
  return made;
}

function sitePins(work: Work): HTMLElement[] {
  const job = openJob(work);
  if (!job) return [];
  const { pool, cost } = progressOf(job, counting());
  const text = t("Map.site", { name: work.name, pool, dos: cost.dos });
  const { x, y, width } = work.bounds;
  // Wire that stands is a Tile.
  const plannedWire = hazardsOf(work, "wire", work.plan).slice(hazardsOf(work, "wire", work.built).length);
  return [
    pin({ x: x + width / 2, y }, "dig-in-site", text, icon("person-digging"), text),
    ...plannedWire.map((wire) => pin(wire, "dig-in-hazard", t("Map.plannedWire"), icon("xmarks-lines"))),
  ];
}

export function pinsOf(work: Work): HTMLElement[] {
  const known = knows(game.user, work);
  const traps = hazardsOf(work, "trap", work.plan)
    .filter(({ state }) => known || state === "noticed")
    .map((trap) => pin(trap, `dig-in-hazard dig-in-trap dig-in-${trap.state}`, t(`Trap.${trap.state}`), icon("bomb")));
  return [...(known ? sitePins(work) : []), ...traps];
}

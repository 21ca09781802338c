// What is shown on the ground: a site's progress, and the hazards that this user knows of.
import { t } from "../../foundry/i18n.js";
import type { Point } from "../../geometry/plane.js";
import { knows } from "../../state/visibility.js";
import { allowance, hazardsOf } from "../../state/works/hazards.js";
import type { Work } from "../../state/works/work.js";
import { progressOf } from "../../storage/works/progress.js";
import { openJob } from "../../storage/works/record.js";
import { counting } from "../../systems/system.js";
import { element, icon, labelled } from "../framework/element.js";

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

/** Everyone knows of a trap that has been noticed or has gone off. */
function trapPins(work: Work, known: boolean): HTMLElement[] {
  return hazardsOf(work, "trap", work.plan).flatMap((trap, at) => {
    if (!known && trap.state === "set") return [];
    const state = at < allowance(work.built, "trap") ? trap.state : "planned";
    const glyph = icon(state === "spent" ? "explosion" : "bomb");
    return pin(trap, `dig-in-hazard dig-in-trap dig-in-${state}`, t(`Trap.${state}`), glyph);
  });
}

/** A grenade lies there for as long as someone may still sump it. */
const grenadePins = ({ scene, requests }: Work): HTMLElement[] =>
  [...requests.values()].flatMap((request) =>
    request.kind === "grenade" && request.at && request.waiting.some((token) => scene.tokens.has(token))
      ? pin(request.at, "dig-in-hazard dig-in-grenade dig-in-noticed", t("Map.grenade"), icon("explosion"))
      : [],
  );

export function pinsOf(work: Work): HTMLElement[] {
  const known = knows(game.user, work);
  return [...(known ? [...sitePins(work), ...grenadePins(work)] : []), ...trapPins(work, known)];
}

// This file creates the pins on the map that show a site's progress, the hazards that this user knows of, grenades and
// proposals.
import { t } from "../../foundry/i18n.js";
import { isOnViewedLevel, viewedSpot } from "../../foundry/versions.js";
import { boundsOf, type Point } from "../../geometry/plane.js";
import { outlineOfProposal, proposalsOn } from "../../state/preparation/preparation.js";
import { everyWorkId, seenGrenades, type SeenHazard, seenHazards, seenTraps } from "../../state/seen/hazards.js";
import { knownWork } from "../../state/seen/works.js";
import type { SeenWork } from "../../state/works/work.js";
import type { Proposal } from "../../storage/preparation/fold.js";
import { progressOf } from "../../storage/works/progress.js";
import { openJob } from "../../storage/works/record.js";
import { counting } from "../../systems/system.js";
import { drawnRings, element, icon, labelled } from "../framework/element.js";

export function placed(mark: HTMLElement, { x, y }: Point): HTMLElement {
  mark.style.left = `${x}px`;
  mark.style.top = `${y}px`;
  return mark;
}

export function pin(point: Point, className: string, label: string, ...children: (Node | string)[]): HTMLElement {
  const pinElement = labelled(element("div", `dig-in-pin ${className}`, ...children), label);
  return placed(Object.assign(pinElement, { role: "img" }), point);
}

/**
 * Returns true if a Region is on the viewed level. HTML over the map belongs to no level, so whatever is on another
 * level must be filtered out here.
 */
const isInView = ({ region }: { region: RegionDocument }): boolean => isOnViewedLevel(region);

function sitePins(work: SeenWork): HTMLElement[] {
  const job = openJob(work);
  if (!job) return [];
  const { pool, cost } = progressOf(job, counting());
  const text = t("Map.site", { name: work.name, pool, dos: cost.dos });
  const { x, y, width } = work.bounds;
  // Only planned wire gets a pin, because wire that has been built is drawn as a Tile.
  const plannedWire = seenHazards(work, "wire").filter((wire) => wire.state === "planned" && isInView(wire));
  return [
    ...(isInView(work) ? [pin({ x: x + width / 2, y }, "dig-in-site", text, icon("person-digging"), text)] : []),
    ...plannedWire.map((wire) => pin(wire, "dig-in-hazard", t("Map.plannedWire"), icon("xmarks-lines"))),
  ];
}

function trapPin(trap: SeenHazard): HTMLElement {
  const { state } = trap;
  return pin(
    trap,
    `dig-in-hazard dig-in-trap dig-in-${state}`,
    t(`Trap.${state}`),
    icon(state === "spent" ? "explosion" : "bomb"),
  );
}

const grenadePin = (point: Point): HTMLElement =>
  pin(point, "dig-in-hazard dig-in-grenade dig-in-noticed", t("Map.grenade"), icon("explosion"));

function proposalPins(scene: Scene, proposal: Proposal): Element[] {
  const { level } = proposal.spot;
  if (level && level !== viewedSpot(proposal.spot).level) return [];
  const ring = outlineOfProposal(scene, proposal);
  const { x, y, width } = boundsOf(ring);
  const text = t("Map.proposal", { name: proposal.name });
  return [
    drawnRings("dig-in-outline", [ring]),
    pin({ x: x + width / 2, y }, "dig-in-proposal", text, icon("lightbulb"), text),
  ];
}

const loosePins = (scene: Scene): Element[] => [
  ...proposalsOn(scene).flatMap((proposal) => proposalPins(scene, proposal)),
  ...seenGrenades(scene).filter(isInView).map(grenadePin),
];

function pinsAt(scene: Scene, id: string | null): Element[] {
  if (id === null) return loosePins(scene);
  const work = knownWork(scene, id);
  return [...(work ? sitePins(work) : []), ...seenTraps(scene, id).filter(isInView).map(trapPin)];
}

/** Stores each work's pins separately, so that a change to one work does not redraw the pins of another. */
export class Pins {
  readonly layer = element("div", "");
  /**
   * The pins are keyed by work id, in drawing order. Proposals and grenades belong to no work, so they have the key
   * null, and lie under the other pins.
   */
  readonly #pinsByWork = new Map<string | null, Element[]>();

  /**
   * Replaces a work's pins in place. The order of the pins must not reveal which work changed last, because that work
   * may be secret.
   */
  #replace(work: string | null, pins: Element[]): void {
    const oldPins = this.#pinsByWork.get(work) ?? [];
    this.#pinsByWork.set(work, pins);
    oldPins[0]?.before(...pins);
    for (const oldPin of oldPins) oldPin.remove();
    if (oldPins.length === 0 && pins.length > 0) this.#layOut();
  }

  #layOut(): void {
    this.layer.replaceChildren(...[...this.#pinsByWork.values()].flat());
  }

  draw(scene: Scene, works: Iterable<string>): void {
    for (const work of [null, ...works]) this.#replace(work, pinsAt(scene, work));
  }

  drawAll(scene: Scene): void {
    this.#pinsByWork.clear();
    for (const work of [null, ...everyWorkId(scene)]) this.#pinsByWork.set(work, pinsAt(scene, work));
    this.#layOut();
  }
}

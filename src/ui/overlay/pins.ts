// This file creates the pins on the map that show a site's progress, damage, the hazards that this user knows of,
// grenades and proposals.
import { t } from "../../foundry/i18n.js";
import { isSameLevel } from "../../foundry/levels.js";
import { isOnViewedLevel, toViewedSpot } from "../../foundry/versions.js";
import { computeBounds, offsetPoint, type Point } from "../../geometry/plane.js";
import { computeProposalOutline, listOpenProposals } from "../../state/preparation/preparation.js";
import { listSeenGrenades } from "../../state/seen/grenades.js";
import { listSeenHazards, listSeenTraps, type SeenHazard } from "../../state/seen/hazards.js";
import { listSeenCharges } from "../../state/seen/siege-report.js";
import { listKnownBreakables } from "../../state/seen/siege.js";
import { findKnownWork } from "../../state/seen/works.js";
import type { SeenWork } from "../../state/works/work.js";
import type { Proposal } from "../../storage/preparation/fold.js";
import { getJobProgress } from "../../storage/works/progress.js";
import { findOpenJob } from "../../storage/works/record.js";
import { getWorldCounting } from "../../systems/system.js";
import { createElement, createIcon, createRingsSvg, setTooltip } from "../framework/element.js";
import { describeSoundness } from "../siege/target-text.js";
import { describeTrapState, TRAP_ICONS } from "../works/work-text.js";

export function positionMark(mark: HTMLElement, { x, y }: Point): HTMLElement {
  mark.style.left = `${x}px`;
  mark.style.top = `${y}px`;
  return mark;
}

export function createPin(point: Point, className: string, label: string, ...children: (Node | string)[]): HTMLElement {
  const pinElement = setTooltip(createElement("div", `dig-in-pin ${className}`, ...children), label);
  return positionMark(Object.assign(pinElement, { role: "img" }), point);
}

/**
 * Returns true if a Region is on the viewed level. HTML over the map belongs to no level, so whatever is on another
 * level must be filtered out here.
 */
const isInView = ({ region }: { region: RegionDocument }): boolean => isOnViewedLevel(region);

function createSitePins(work: SeenWork): HTMLElement[] {
  const job = findOpenJob(work);
  if (!job) return [];
  const { pool, cost } = getJobProgress(job, getWorldCounting());
  const text = t("Map.site", { name: work.name, pool, dos: cost.dos });
  const { x, y, width } = work.bounds;
  // Only planned wire gets a pin, because wire that has been built is drawn as a Tile.
  const plannedWire = listSeenHazards(work, "wire").filter((wire) => wire.state === "planned" && isInView(wire));
  return [
    ...(isInView(work)
      ? [createPin({ x: x + width / 2, y }, "dig-in-site", text, createIcon("person-digging"), text)]
      : []),
    ...plannedWire.map((wire) => createPin(wire, "dig-in-hazard", t("Map.plannedWire"), createIcon("xmarks-lines"))),
  ];
}

function createTrapPin(trap: SeenHazard): HTMLElement {
  const { state, trapKind } = trap;
  return createPin(
    trap,
    `dig-in-hazard dig-in-trap dig-in-${state}`,
    describeTrapState(trap),
    createIcon(state === "spent" && trapKind !== "pit" ? "explosion" : TRAP_ICONS[trapKind]),
  );
}

/** A section that stands but is damaged shows its hit points to those who know its work. */
function createHitPointPins(work: SeenWork): HTMLElement[] {
  if (work.hpLost.size === 0) return [];
  const { level } = toViewedSpot(work.bounds);
  // A pin sits low in its space, because the mark on an action's target covers the centre.
  const toPinPoint = (centre: Point): Point => offsetPoint(centre, 90, 0.35 * work.scene.grid.size);
  return listKnownBreakables(work).flatMap((target) =>
    target.known && target.soundness === "damaged" && isSameLevel(target.at.level, level)
      ? createPin(
          toPinPoint(target.at),
          "dig-in-hit-points",
          describeSoundness(target),
          t("Map.hp", { ...target.known }),
        )
      : [],
  );
}

const createChargePin = (point: Point): HTMLElement =>
  createPin(point, "dig-in-hazard dig-in-charge dig-in-noticed", t("Map.charge"), createIcon("stopwatch"));

const createGrenadePin = (point: Point): HTMLElement =>
  createPin(point, "dig-in-hazard dig-in-grenade dig-in-noticed", t("Map.grenade"), createIcon("explosion"));

function createProposalPins(scene: Scene, proposal: Proposal): Element[] {
  const { level } = proposal.spot;
  if (level && level !== toViewedSpot(proposal.spot).level) return [];
  const ring = computeProposalOutline(scene, proposal);
  const { x, y, width } = computeBounds(ring);
  const text = t("Map.proposal", { name: proposal.name });
  return [
    createRingsSvg("dig-in-outline", [ring]),
    createPin({ x: x + width / 2, y }, "dig-in-proposal", text, createIcon("lightbulb"), text),
  ];
}

const createPinsWithoutWork = (scene: Scene): Element[] => [
  ...listOpenProposals(scene).flatMap((proposal) => createProposalPins(scene, proposal)),
  ...listSeenGrenades(scene).filter(isInView).map(createGrenadePin),
];

function createWorkPins(scene: Scene, id: string | null): Element[] {
  if (id === null) return createPinsWithoutWork(scene);
  const work = findKnownWork(scene, id);
  return [
    ...(work ? [...createSitePins(work), ...createHitPointPins(work)] : []),
    ...listSeenTraps(scene, id).filter(isInView).map(createTrapPin),
    ...listSeenCharges(scene, id).filter(isInView).map(createChargePin),
  ];
}

/** Stores each work's pins separately, so that a change to one work does not redraw the pins of another. */
export class Pins {
  readonly layer = createElement("div", "");
  /**
   * The pins are keyed by work id, in drawing order. Proposals and grenades belong to no work, so they have the key
   * null, and lie under the other pins.
   */
  readonly #pinsByWork = new Map<string | null, Element[]>();

  /**
   * Replaces the works' pins in place. The order of the pins must not reveal which work changed last, because that work
   * may be secret.
   */
  draw(scene: Scene, works: Iterable<string>): void {
    let hasPinsWithoutPlace = false;
    for (const work of [null, ...works]) {
      const oldPins = this.#pinsByWork.get(work) ?? [];
      const pins = createWorkPins(scene, work);
      this.#pinsByWork.set(work, pins);
      oldPins[0]?.before(...pins);
      for (const oldPin of oldPins) oldPin.remove();
      hasPinsWithoutPlace ||= oldPins.length === 0 && pins.length > 0;
    }
    if (hasPinsWithoutPlace) this.layer.replaceChildren(...[...this.#pinsByWork.values()].flat());
  }

  /** Removes every pin, and fixes the order in which the pins of these works will lie. */
  clear(works: string[]): void {
    this.#pinsByWork.clear();
    for (const work of [null, ...works]) this.#pinsByWork.set(work, []);
    this.layer.replaceChildren();
  }
}

// This file draws each zone on the map with its outline, its name and, if the zone scores, who holds it.
import { isOnViewedLevel } from "../../foundry/versions.js";
import { isFoughtOver } from "../../rules/sitrep/presets.js";
import { isSeenObjective } from "../../state/seen/sitrep.js";
import { computeZoneStatus, listSeenZones } from "../../state/seen/zones.js";
import type { SeenInPlay, Zone } from "../../state/sitrep/sitrep.js";
import { isGeneratedZone } from "../../state/sitrep/zones.js";
import { createElement, createRingsSvg } from "../framework/element.js";
import { describeZoneTruth, getObjectiveStatus, getZoneStatus } from "../sitrep/objective-status.js";
import { fillStatusSlots } from "../sitrep/status-slots.js";
import { positionMark } from "./pins.js";
import { createZoneHandles, enableZoneHandles } from "./zone-handles.js";

let layer: HTMLElement | undefined;

export function getZoneLayer(): HTMLElement {
  layer ??= enableZoneHandles(createElement("div", ""));
  return layer;
}

/**
 * Returns true if a zone should be drawn. The allies' deployment zone is of no use once the first round is over, but
 * the enemy's zones stay until the sitrep ends, because the GM's waves arrive in them.
 */
function isWorthShowing({ role }: Zone, inPlay: SeenInPlay | undefined): boolean {
  if (!inPlay || isFoughtOver(role)) return true;
  return !inPlay.state.outcome && (role !== "allies" || inPlay.round === inPlay.run.setup.firstRound);
}

function createSlot(name: string): HTMLElement {
  const slot = createElement("span", "");
  slot.dataset.slot = name;
  return slot;
}

function createZoneMark(zone: Zone, inPlay: SeenInPlay | undefined): HTMLElement {
  const { id, region, role, outline, bounds } = zone;
  const mark = createElement("div", `dig-in-zone dig-in-for-${role}`, createRingsSvg("dig-in-area", outline));
  mark.dataset.zone = id;
  const label = positionMark(
    createElement("div", "dig-in-pin dig-in-zone-label", createElement("b", "", region.name)),
    bounds,
  );
  label.style.maxWidth = `${bounds.width}px`;
  mark.append(label);
  if (inPlay && isSeenObjective(inPlay, id)) {
    const truth = describeZoneTruth(inPlay, id);
    label.append(createSlot("icon"), createSlot("status"));
    if (truth) label.append(createElement("span", "dig-in-tag", truth));
    fillStatusSlots(mark, getObjectiveStatus(inPlay, id));
  }
  if (game.user.isGM && isGeneratedZone(zone)) mark.append(...createZoneHandles(zone));
  return mark;
}

export function drawZones(scene: Scene, inPlay: SeenInPlay | undefined): void {
  const zones = listSeenZones(scene).filter((zone) => isOnViewedLevel(zone.region) && isWorthShowing(zone, inPlay));
  getZoneLayer().replaceChildren(...zones.map((zone) => createZoneMark(zone, inPlay)));
}

export function drawZoneStatuses(inPlay: SeenInPlay, zoneIds: string[]): void {
  const zones = computeZoneStatus(inPlay);
  for (const id of zoneIds) {
    const mark = getZoneLayer().querySelector<HTMLElement>(`[data-zone="${id}"]`);
    if (mark) fillStatusSlots(mark, getZoneStatus(inPlay, id, zones));
  }
}

// This file draws each zone on the map with its outline, its name and, if the zone scores, who holds it.
import { isOnViewedLevel } from "../../foundry/versions.js";
import { isFoughtOver } from "../../rules/sitrep/presets.js";
import { isSeenObjective } from "../../state/seen/sitrep.js";
import { seenZones } from "../../state/seen/zones.js";
import type { SeenInPlay, Zone } from "../../state/sitrep/sitrep.js";
import { isMadeZone } from "../../state/sitrep/zones.js";
import { drawnRings, element, icon } from "../framework/element.js";
import { objectiveStatus, type ObjectiveStatus, truthOf } from "../sitrep/objective-status.js";
import { placed } from "./pins.js";
import { handlesOf, withHandles } from "./zone-handles.js";

let layer: HTMLElement | undefined;

export function zoneLayer(): HTMLElement {
  layer ??= withHandles(element("div", ""));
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

function statusMarks(inPlay: SeenInPlay, id: string, { holding, icon: name, text }: ObjectiveStatus): Node[] {
  const truth = truthOf(inPlay, id);
  return [
    element("span", `dig-in-control dig-in-${holding}`, icon(name)),
    element("span", "", text),
    ...(truth ? [element("span", "dig-in-tag", truth)] : []),
  ];
}

function zoneMark(zone: Zone, inPlay: SeenInPlay | undefined): HTMLElement {
  const { id, region, role, outline, bounds } = zone;
  const mark = element("div", `dig-in-zone dig-in-for-${role}`, drawnRings("dig-in-area", outline));
  mark.dataset.zone = id;
  const label = placed(element("div", "dig-in-pin dig-in-zone-label", element("b", "", region.name)), bounds);
  label.style.maxWidth = `${bounds.width}px`;
  mark.append(label);
  if (inPlay && isSeenObjective(inPlay, id)) {
    const status = objectiveStatus(inPlay, id);
    mark.dataset.holding = status.holding;
    label.append(...statusMarks(inPlay, id, status));
  }
  if (game.user.isGM && isMadeZone(zone)) mark.append(...handlesOf(zone));
  return mark;
}

export function drawZones(scene: Scene, inPlay: SeenInPlay | undefined): void {
  const zones = seenZones(scene).filter((zone) => isOnViewedLevel(zone.region) && isWorthShowing(zone, inPlay));
  zoneLayer().replaceChildren(...zones.map((zone) => zoneMark(zone, inPlay)));
}

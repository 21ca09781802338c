// What happens when something from a window is put on the map, by a drag or by its button.
import { refuse } from "../../commands/refusal.js";
import { snap } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { isOnLevel, type Spot } from "../../foundry/versions.js";
import { around, boundsOf, type Box, type Point } from "../../geometry/plane.js";
import { presetOf } from "../../rules/sitrep/presets.js";
import { outlineOfProposal, proposalsOn } from "../../state/preparation/preparation.js";
import { seenHazards } from "../../state/seen/hazards.js";
import { markedObjectives } from "../../state/seen/sitrep.js";
import { knownWork, knownWorks } from "../../state/seen/works.js";
import { currentSitrep, FIRST_BRIEFING } from "../../state/sitrep/sitreps.js";
import { storeyAt } from "../../state/works/hazards.js";
import type { Drop } from "../framework/chips.js";
import { order } from "../framework/order.js";
import { boxOfToken, freeSpot } from "../framework/viewport.js";
import { objectiveNameFor } from "../sitrep/objective-names.js";
import { markGrenade } from "../works/fighting/grenade.js";
import { chosenStoreys } from "../works/hazards-part.js";
import { moveTo } from "../works/moving-part.js";
import { shownBuilder } from "../works/planning/builder.js";

const objectiveSize = (scene: Scene): number => presetOf(currentSitrep(scene) ?? FIRST_BRIEFING).objectives.size;

/** A button gives the same spot each time, so what it places steps aside from the others of its kind. */
export function besideOthers(scene: Scene, drop: Drop, spot: Spot): Spot {
  const spaces =
    (count: number) =>
    (at: Point): Box =>
      around(snap(scene, at), (count * scene.grid.size) / 2);
  switch (drop.kind) {
    case "grenade":
    case "move":
      return spot;
    case "work": {
      const builder = shownBuilder();
      const taken = knownWorks(scene)
        .filter(({ region }) => isOnLevel(region, spot.level))
        .map(({ bounds }) => bounds);
      const proposed = proposalsOn(scene).map((proposal) => boundsOf(outlineOfProposal(scene, proposal)));
      return builder ? freeSpot(scene, spot, (at) => builder.boundsAt(at), [...taken, ...proposed]) : spot;
    }
    case "objective":
      return freeSpot(
        scene,
        spot,
        spaces(objectiveSize(scene)),
        markedObjectives(scene).map((token) => boxOfToken(scene, token)),
      );
    default:
      return freeSpot(
        scene,
        spot,
        spaces(1),
        seenHazards(knownWork(scene, drop.work) ?? refuse("no-work"), drop.kind).map(spaces(1)),
      );
  }
}

export async function placeOnMap(scene: Scene, drop: Drop, spot: Spot): Promise<unknown> {
  switch (drop.kind) {
    case "work":
      return shownBuilder()?.place(spot);
    case "grenade":
      return markGrenade(scene, spot);
    case "move":
      return moveTo(knownWork(scene, drop.work) ?? refuse("no-work"), spot);
    case "objective": {
      const size = objectiveSize(scene);
      return order(scene, "placeObjective", { name: objectiveNameFor(scene, drop.art), art: drop.art, spot, size });
    }
    default: {
      const work = knownWork(scene, drop.work) ?? refuse("no-work");
      const storey = idOf(storeyAt(work, spot, chosenStoreys.get(work.id)));
      return order(scene, "placeHazard", { work: work.id, kind: drop.kind, at: spot, storey });
    }
  }
}

// What happens when something from a window is put on the map, by a drag or by its button.
import { refuse } from "../../commands/refusal.js";
import { snap } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { unusedName } from "../../foundry/interface/numbering.js";
import { isOnLevel, type Spot } from "../../foundry/versions.js";
import { around, boundsOf, type Box, type Point } from "../../geometry/plane.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { presetOf } from "../../rules/sitrep/presets.js";
import { library } from "../../state/library/library.js";
import { outlineOfProposal, proposalsOn } from "../../state/preparation/preparation.js";
import { seenHazards } from "../../state/seen/hazards.js";
import { markedObjectives } from "../../state/seen/sitrep.js";
import { knownWork, knownWorks } from "../../state/seen/works.js";
import { presetOn } from "../../state/sitrep/sitreps.js";
import { layOut } from "../../state/works/footprint.js";
import { storeyAt } from "../../state/works/hazards.js";
import { entryNamed, type SavedPlan } from "../../storage/library/library.js";
import { shownBlast } from "../fighting/blast-window.js";
import { markGrenade } from "../fighting/grenade.js";
import type { Drop } from "../framework/chips.js";
import { order } from "../framework/order.js";
import { boxOfToken, freeSpot } from "../framework/viewport.js";
import { objectiveNameFor } from "../sitrep/setup/objective-names.js";
import { chosenStoreys } from "../works/hazards-part.js";
import { moveTo } from "../works/moving-part.js";
import { shownBuilder } from "../works/planning/builder.js";

const objectiveSize = (scene: Scene): number =>
  hasZones(presetOn(scene)) ? 1 : presetOf(presetOn(scene)).objectives.size;

const needSavedPlan = (name: string): SavedPlan => entryNamed(library().plans, name) ?? refuse("no-entry", { name });

/** A button gives the same spot each time, so what it places steps aside from the others of its kind. */
export function besideOthers(scene: Scene, drop: Drop, spot: Spot): Spot {
  const spaces =
    (count: number) =>
    (at: Point): Box =>
      around(snap(scene, at), (count * scene.grid.size) / 2);
  switch (drop.kind) {
    case "grenade":
    case "blast":
    case "layout":
    case "move":
      return spot;
    case "work":
    case "plan": {
      const design = drop.kind === "plan" ? needSavedPlan(drop.name) : shownBuilder()?.design;
      if (!design) return spot;
      const taken = knownWorks(scene)
        .filter(({ region }) => isOnLevel(region, spot.level))
        .map(({ bounds }) => bounds);
      const proposed = proposalsOn(scene).map((proposal) => boundsOf(outlineOfProposal(scene, proposal)));
      const boundsAt = (at: Spot): Box =>
        boundsOf(layOut(scene, design.plan, { spot: at, direction: design.direction }).ring);
      return freeSpot(scene, spot, boundsAt, [...taken, ...proposed]);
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
      return shownBuilder()?.place({ spot });
    case "plan": {
      const saved = needSavedPlan(drop.name);
      const name = unusedName(
        saved.name,
        knownWorks(scene).map((work) => work.name),
      );
      return order(scene, "placeWork", { ...saved, name, spot });
    }
    case "layout":
      return order(scene, "placeLayout", { layout: drop.name, spot });
    case "blast":
      return shownBlast()?.aimAt(spot);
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

// This file defines the drop that puts an objective on the map.
import * as v from "valibot";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { presetOf } from "../../rules/sitrep/presets.js";
import { markedObjectives } from "../../state/seen/sitrep.js";
import { OBJECTIVE_ART } from "../../state/sitrep/objectives.js";
import { presetOn } from "../../state/sitrep/sitreps.js";
import { dropType, squareAt } from "../framework/drop-type.js";
import { order } from "../framework/order.js";
import { boxOfToken, freeSpot } from "../framework/viewport.js";
import { objectiveNameFor } from "./setup/objective-names.js";

const objectiveSize = (scene: Scene): number =>
  hasZones(presetOn(scene)) ? 1 : presetOf(presetOn(scene)).objectives.size;

export const objectiveDrop = dropType({
  schema: v.object({ kind: v.literal("objective"), art: v.picklist(OBJECTIVE_ART) }),
  place: (scene, { art }, spot) =>
    order(scene, "placeObjective", { name: objectiveNameFor(scene, art), art, spot, size: objectiveSize(scene) }),
  stepAside(scene, _drop, spot) {
    const taken = markedObjectives(scene).map((token) => boxOfToken(scene, token));
    return freeSpot(scene, spot, (candidate) => squareAt(scene, candidate, objectiveSize(scene)), taken);
  },
});

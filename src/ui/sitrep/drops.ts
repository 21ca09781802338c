// This file defines the drop that puts an objective on the map.
import * as v from "valibot";
import { OBJECTIVE_ART } from "../../rules/sitrep/markers.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { getPreset } from "../../rules/sitrep/presets.js";
import { listMarkedObjectives } from "../../state/seen/sitrep.js";
import { getScenePreset } from "../../state/sitrep/sitreps.js";
import { defineDropType } from "../framework/drop-type.js";
import { computeSquareAt, findFreeSpot } from "../framework/free-spot.js";
import { submitCommand } from "../framework/submit-command.js";
import { getTokenBox } from "../framework/viewport.js";
import { getUnusedObjectiveName } from "./setup/objective-names.js";

const getDroppedObjectiveSize = (scene: Scene): number =>
  hasZones(getScenePreset(scene)) ? 1 : getPreset(getScenePreset(scene)).objectives.size;

export const objectiveDrop = defineDropType({
  schema: v.object({ kind: v.literal("objective"), art: v.picklist(OBJECTIVE_ART) }),
  place: (scene, { art }, spot) =>
    submitCommand(scene, "placeObjective", {
      name: getUnusedObjectiveName(scene, art),
      art,
      spot,
      size: getDroppedObjectiveSize(scene),
    }),
  stepAside(scene, _drop, spot) {
    const taken = listMarkedObjectives(scene).map((token) => getTokenBox(scene, token));
    return findFreeSpot(
      scene,
      spot,
      (candidate) => computeSquareAt(scene, candidate, getDroppedObjectiveSize(scene)),
      taken,
    );
  },
});

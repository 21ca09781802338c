// What happens when something from a window is put on the map, by a drag or by its button.
import { refuse } from "../../commands/refusal.js";
import { idOf } from "../../foundry/ids.js";
import type { Spot } from "../../foundry/versions.js";
import { presetOf } from "../../rules/sitrep/presets.js";
import { currentSitrep, FIRST_BRIEFING } from "../../state/sitrep/sitreps.js";
import { storeyAt } from "../../state/works/hazards.js";
import { workById } from "../../state/works/works.js";
import type { Drop } from "../framework/chips.js";
import { order } from "../framework/order.js";
import { objectiveNameFor } from "../sitrep/objective-names.js";
import { markGrenade } from "../works/fighting/grenade.js";
import { chosenStoreys } from "../works/hazards-part.js";
import { shownBuilder } from "../works/planning/builder.js";

export async function placeOnMap(scene: Scene, drop: Drop, spot: Spot): Promise<unknown> {
  switch (drop.kind) {
    case "work":
      return shownBuilder()?.place(spot);
    case "grenade":
      return markGrenade(scene, spot);
    case "objective": {
      const { size } = presetOf(currentSitrep(scene) ?? FIRST_BRIEFING).objectives;
      return order(scene, "placeObjective", { name: objectiveNameFor(scene, drop.art), art: drop.art, spot, size });
    }
    default: {
      const work = workById(scene, drop.work) ?? refuse("no-work");
      const storey = idOf(storeyAt(work, spot, chosenStoreys.get(work.id)));
      return order(scene, "placeHazard", { work: work.id, kind: drop.kind, at: spot, storey });
    }
  }
}

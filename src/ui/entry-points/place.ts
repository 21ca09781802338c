// What happens when something from a window is put on the map, by a drag or by its button.
import { refuse } from "../../commands/refusal.js";
import { HOLDOUT_SIZE } from "../../rules/index.js";
import { idOf } from "../../foundry/flags.js";
import { storeyAt } from "../../state/works/hazards.js";
import { currentSitrep } from "../../state/sitrep/sitreps.js";
import { t } from "../../foundry/i18n.js";
import { isObjective } from "../../foundry/tokens.js";
import type { Spot } from "../../foundry/versions.js";
import { workById } from "../../state/works/works.js";
import { order } from "../framework/order.js";
import type { Drop } from "./drops.js";
import { shownBuilder } from "../works/planning/builder.js";
import { landGrenade } from "../works/fighting/grenade.js";

/** "Terminal", then "Terminal 2". */
export function objectiveNameFor(scene: Scene, art: string): string {
  const taken = new Set(scene.tokens.filter(isObjective).map(({ name }) => name));
  const plain = t(`Objective.${art}`);
  for (let number = 1; ; number++) {
    const name = number === 1 ? plain : t("Builder.numbered", { blueprint: plain, number });
    if (!taken.has(name)) return name;
  }
}

/** Which storey the next hazard of each house goes on, where the user has said. */
export const chosenStoreys = new Map<string, string>();

export async function place(scene: Scene, drop: Drop, spot: Spot): Promise<unknown> {
  switch (drop.kind) {
    case "work":
      return shownBuilder()?.place(spot);
    case "grenade":
      return landGrenade(scene, spot);
    case "objective": {
      const size = currentSitrep(scene)?.mode === "holdout" ? HOLDOUT_SIZE : 1;
      return order(scene, "placeObjective", { name: objectiveNameFor(scene, drop.art), art: drop.art, spot, size });
    }
    default: {
      const work = workById(scene, drop.work) ?? refuse("no-work");
      const storey = idOf(storeyAt(work, spot, chosenStoreys.get(work.id)));
      return order(scene, "placeHazard", { work: work.id, kind: drop.kind, at: spot, storey });
    }
  }
}

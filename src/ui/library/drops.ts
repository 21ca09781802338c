// These drop types put the library's plans and layouts on the map.
import * as v from "valibot";
import { refuse } from "../../commands/refusal.js";
import { unusedName } from "../../foundry/interface/numbering.js";
import { library } from "../../state/library/library.js";
import { knownWorks } from "../../state/seen/works.js";
import { entryNamed, type SavedPlan } from "../../storage/library/library.js";
import { dropType } from "../framework/drop-type.js";
import { order } from "../framework/order.js";
import { findRoomForWork } from "../works/drops.js";

const needSavedPlan = (name: string): SavedPlan => entryNamed(library().plans, name) ?? refuse("no-entry", { name });

export const planDrop = dropType({
  schema: v.object({ kind: v.literal("plan"), name: v.string() }),
  place(scene, drop, spot) {
    const saved = needSavedPlan(drop.name);
    const takenNames = knownWorks(scene).map(({ name }) => name);
    return order(scene, "placeWork", { ...saved, name: unusedName(saved.name, takenNames), spot });
  },
  stepAside: (scene, { name }, spot) => findRoomForWork(scene, needSavedPlan(name), spot),
});

export const layoutDrop = dropType({
  schema: v.object({ kind: v.literal("layout"), name: v.string() }),
  place: (scene, { name }, spot) => order(scene, "placeLayout", { layout: name, spot }),
});

// These drop types put the library's plans and layouts on the map.
import * as v from "valibot";
import { buildUnusedName } from "../../foundry/interface/numbering.js";
import { getLibrary } from "../../state/library/library.js";
import { listKnownWorks } from "../../state/seen/works.js";
import { defineDropType } from "../framework/drop-type.js";
import { submitCommand } from "../framework/submit-command.js";
import { alignGateWithWall } from "../siege/gate-siting.js";
import { findRoomForWork } from "../works/drops.js";
import { requireEntry } from "./require-entry.js";

export const planDrop = defineDropType({
  schema: v.object({ kind: v.literal("plan"), name: v.string() }),
  place(scene, drop, spot) {
    const saved = requireEntry(getLibrary().plans, drop.name);
    const takenNames = listKnownWorks(scene).map(({ name }) => name);
    const siting = alignGateWithWall(scene, saved.plan, { spot, direction: saved.direction });
    return submitCommand(scene, "placeWork", { ...saved, name: buildUnusedName(saved.name, takenNames), ...siting });
  },
  stepAside: (scene, { name }, spot) => findRoomForWork(scene, requireEntry(getLibrary().plans, name), spot),
});

export const layoutDrop = defineDropType({
  schema: v.object({ kind: v.literal("layout"), name: v.string() }),
  place: (scene, { name }, spot) => submitCommand(scene, "placeLayout", { layout: name, spot }),
});

import * as v from "valibot";
import { Id } from "../../storage/values.js";
import { HAZARDS } from "../../storage/works/entries.js";
import { MODULE_ID } from "../../foundry/module.js";
import { OBJECTIVE_ART } from "../../state/sitrep/objectives.js";
import { viewedSpot } from "../../foundry/versions.js";
import { withWindows } from "../framework/try-or-warn.js";
import { needScene } from "../framework/viewport.js";

/** What can be dragged from a window onto the map. The plan of a work is the builder's, as it is when dropped. */
export const Drop = v.variant("kind", [
  v.object({ kind: v.picklist(["work", "grenade"]) }),
  v.object({ kind: v.literal("objective"), art: v.picklist(OBJECTIVE_ART) }),
  v.object({ kind: v.picklist(HAZARDS), work: Id }),
]);
export type Drop = v.InferOutput<typeof Drop>;

const Dropped = v.object({ type: v.literal(MODULE_ID), drop: Drop, x: v.number(), y: v.number() });

export function acceptDrops(): void {
  Hooks.on("dropCanvasData", (_canvas, dropped) => {
    const data: unknown = dropped;
    if (!v.is(Dropped, data)) return true;
    withWindows(({ place }) => place(needScene(), data.drop, viewedSpot(data)));
    return false;
  });
}

import * as v from "valibot";
import { MODULE_ID } from "../../foundry/module.js";
import { viewedSpot } from "../../foundry/versions.js";
import { Drop } from "../framework/chips.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { needViewedScene } from "../framework/viewport.js";
import { placeOnMap } from "./place.js";

const Dropped = v.object({ type: v.literal(MODULE_ID), drop: Drop, x: v.number(), y: v.number() });

export function acceptDrops(): void {
  Hooks.on("dropCanvasData", (_canvas, dropped) => {
    const data: unknown = dropped;
    if (!v.is(Dropped, data)) return true;
    void tryOrWarn(() => placeOnMap(needViewedScene(), data.drop, viewedSpot(data)));
    return false;
  });
}

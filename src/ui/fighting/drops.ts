// These drop types put a blast or a grenade on the map.
import * as v from "valibot";
import { dropType } from "../framework/drop-type.js";
import { shownBlast } from "./blast-window.js";
import { markGrenade } from "./grenade.js";

export const blastDrop = dropType({
  schema: v.object({ kind: v.literal("blast") }),
  place: (_scene, _drop, spot) => shownBlast()?.aimAt(spot),
  prefersTarget: true,
});

export const grenadeDrop = dropType({
  schema: v.object({ kind: v.literal("grenade") }),
  place: (scene, _drop, spot) => markGrenade(scene, spot),
  prefersTarget: true,
});

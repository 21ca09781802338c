// These drop types put a blast or a grenade on the map.
import * as v from "valibot";
import { defineDropType } from "../framework/drop-type.js";
import { findOpenBlastPage } from "./blast-page.js";
import { markGrenade } from "./grenade.js";

export const blastDrop = defineDropType({
  schema: v.object({ kind: v.literal("blast") }),
  place: (_scene, _drop, spot) => findOpenBlastPage()?.aimAt(spot),
  prefersTarget: true,
});

export const grenadeDrop = defineDropType({
  schema: v.object({ kind: v.literal("grenade") }),
  place: (scene, _drop, spot) => markGrenade(scene, spot),
  prefersTarget: true,
});

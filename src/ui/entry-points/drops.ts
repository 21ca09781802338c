// This file handles the two ways to put a chip on the map: dragging it, and pressing its Place button.
import * as v from "valibot";
import { MODULE_ID } from "../../foundry/module.js";
import { toViewedSpot } from "../../foundry/versions.js";
import { mergeBoxes } from "../../geometry/plane.js";
import { listKnownWorks } from "../../state/seen/works.js";
import { blastDrop, grenadeDrop } from "../fighting/drops.js";
import { CHIP_SELECTOR, readChip } from "../framework/chips.js";
import type { DropType } from "../framework/drop-type.js";
import { chooseVisibleSpot, getBoxAroundPoint, keepInSight } from "../framework/panning.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { listSelectedTokens, listTargetedTokens, requireViewedScene } from "../framework/viewport.js";
import { layoutDrop, planDrop } from "../library/drops.js";
import { objectiveDrop } from "../sitrep/drops.js";
import { hazardDrop, moveDrop, workDrop } from "../works/drops.js";

const DROP_TYPES: DropType[] = [
  workDrop,
  moveDrop,
  hazardDrop,
  planDrop,
  layoutDrop,
  blastDrop,
  grenadeDrop,
  objectiveDrop,
];

function findDropType(drop: object): DropType {
  const type = DROP_TYPES.find(({ schema }) => v.is(schema, drop));
  if (!type) throw new Error(`No type of drop fits ${JSON.stringify(drop)}.`);
  return type;
}

/** Places a chip at the selected token, or else near the middle of the view, and pans to show the result. */
export async function placeByButton(button: HTMLElement): Promise<void> {
  const drop = readChip(button.closest(CHIP_SELECTOR));
  const type = findDropType(drop);
  const scene = requireViewedScene();
  const [token] = [...(type.prefersTarget ? listTargetedTokens(scene) : []), ...listSelectedTokens(scene)];
  const offered = chooseVisibleSpot(scene, token);
  const spot = type.stepAside?.(scene, drop, offered) ?? offered;
  const idsBefore = listKnownWorks(scene).map(({ id }) => id);
  await type.place(scene, drop, spot);
  const addedBounds = listKnownWorks(scene).flatMap(({ id, bounds }) => (idsBefore.includes(id) ? [] : bounds));
  await keepInSight(scene, addedBounds.length > 0 ? mergeBoxes(addedBounds) : getBoxAroundPoint(scene, spot));
}

const CanvasDrop = v.object({ type: v.literal(MODULE_ID), drop: v.looseObject({}), x: v.number(), y: v.number() });

export function watchCanvasDrops(): void {
  Hooks.on("dropCanvasData", (_canvas, dropped) => {
    const data: unknown = dropped;
    if (!v.is(CanvasDrop, data)) return true;
    void tryOrWarn(() => findDropType(data.drop).place(requireViewedScene(), data.drop, toViewedSpot(data)));
    return false;
  });
}

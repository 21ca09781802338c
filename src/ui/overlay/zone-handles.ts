// This file lets the GM move or resize a zone by dragging a handle on the map, which Foundry v13 cannot do for a
// Region. The handles are shown only while a window for arranging zones is open.
import { snap } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { closestTo } from "../../foundry/interface/elements.js";
import { type Point } from "../../geometry/plane.js";
import { clamp } from "../../rules/arithmetic.js";
import { LIMITS } from "../../rules/limits.js";
import { seenZones } from "../../state/seen/zones.js";
import { blockOfZone, outlineOfBlock, spaceFrom, spacesApart, type SpaceBlock } from "../../state/sitrep/blocks.js";
import type { Zone } from "../../state/sitrep/sitrep.js";
import { drawnRings, icon } from "../framework/element.js";
import { order } from "../framework/order.js";
import { pointUnder } from "../framework/placement.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { viewedScene } from "../framework/viewport.js";
import { pin } from "./pins.js";
import { sketch } from "./sketches.js";

export function handlesOf({ region, bounds }: Zone): HTMLElement[] {
  const { x, y, width, height } = bounds;
  const createHandle = (kind: "move" | "resize", point: Point, iconName: string): HTMLElement => {
    const handle = pin(point, "dig-in-handle", t(`Zone.${kind}`, { name: region.name }), icon(iconName));
    handle.dataset.handle = kind;
    return handle;
  };
  // The handles sit in the zone's corners, because a marker may lie in its middle.
  return [
    createHandle("move", { x, y: y + height }, "up-down-left-right"),
    createHandle("resize", { x: x + width, y: y + height }, "expand"),
  ];
}

function draggedBlock(scene: Scene, block: SpaceBlock, isResize: boolean, from: Point, to: Point): SpaceBlock {
  const applyDrag = ({ x, y }: Point): Point => snap(scene, { x: x + to.x - from.x, y: y + to.y - from.y });
  if (!isResize) return { ...block, start: applyDrag(block.start) };
  const end = applyDrag(spaceFrom(scene, block.start, block.columns - 1, block.rows - 1));
  const { columns, rows } = spacesApart(scene, block.start, end);
  return {
    start: block.start,
    columns: clamp(columns + 1, 1, LIMITS.zoneSide),
    rows: clamp(rows + 1, 1, LIMITS.zoneSide),
  };
}

function drag(scene: Scene, zone: Zone, isResize: boolean, press: PointerEvent): void {
  const from = pointUnder(press);
  const before = blockOfZone(scene, zone);
  const computeBlock = (event: PointerEvent): SpaceBlock =>
    draggedBlock(scene, before, isResize, from, pointUnder(event));
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };

  function endDrag(): void {
    listening.abort();
    sketch("zone");
  }

  function onPointerMove(event: PointerEvent): void {
    sketch("zone", drawnRings("dig-in-outline", [outlineOfBlock(scene, computeBlock(event))]));
  }

  function onPointerUp(event: PointerEvent): void {
    endDrag();
    const after = computeBlock(event);
    const { start: spot, columns, rows } = after;
    if (JSON.stringify(after) !== JSON.stringify(before))
      void tryOrWarn(() => order(scene, "moveZone", { zone: zone.id, spot, columns, rows }));
  }

  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    endDrag();
  }

  document.addEventListener("pointermove", onPointerMove, options);
  document.addEventListener("pointerup", onPointerUp, options);
  document.addEventListener("pointercancel", endDrag, options);
  document.addEventListener("keydown", cancelOnEscape, options);
}

/** Adds the listener that starts a drag from any zone handle in the layer, and returns the layer. */
export function withHandles(layer: HTMLElement): HTMLElement {
  layer.addEventListener("pointerdown", (press) => {
    const scene = viewedScene();
    const zone = scene && seenZones(scene).find(({ id }) => id === closestTo(press, "[data-zone]")?.dataset.zone);
    const handle = closestTo(press, "[data-handle]");
    if (!zone || !handle || press.button !== 0) return;
    press.preventDefault();
    press.stopPropagation();
    drag(scene, zone, handle.dataset.handle === "resize", press);
  });
  return layer;
}

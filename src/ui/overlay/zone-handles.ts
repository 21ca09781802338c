// This file lets the GM move or resize a zone by dragging a handle on the map, which Foundry v13 cannot do for a
// Region. The handles are shown only while a page for arranging zones is open.
import { snapToSpace } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { findClosestElement } from "../../foundry/interface/elements.js";
import type { Point } from "../../geometry/plane.js";
import { clamp } from "../../rules/arithmetic.js";
import { LIMITS } from "../../rules/limits.js";
import { listSeenZones } from "../../state/seen/zones.js";
import {
  computeBlockOutline,
  computeZoneBlock,
  getOffsetSpace,
  measureSpaceOffset,
  type SpaceBlock,
} from "../../state/sitrep/blocks.js";
import type { Zone } from "../../state/sitrep/sitrep.js";
import { createIcon, createRingsSvg } from "../framework/element.js";
import { getPointUnderPointer } from "../framework/screen-coordinates.js";
import { submitCommand } from "../framework/submit-command.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { findViewedScene } from "../framework/viewport.js";
import { createPin } from "./pins.js";
import { setSketch } from "./sketches.js";

export function createZoneHandles({ region, bounds }: Zone): HTMLElement[] {
  const { x, y, width, height } = bounds;
  const createHandle = (kind: "move" | "resize", point: Point, iconName: string): HTMLElement => {
    const handle = createPin(point, "dig-in-handle", t(`Zone.${kind}`, { name: region.name }), createIcon(iconName));
    handle.dataset.handle = kind;
    return handle;
  };
  // The handles sit in the zone's corners, because a marker may lie in its middle.
  return [
    createHandle("move", { x, y: y + height }, "up-down-left-right"),
    createHandle("resize", { x: x + width, y: y + height }, "expand"),
  ];
}

function computeDraggedBlock(scene: Scene, block: SpaceBlock, isResize: boolean, from: Point, to: Point): SpaceBlock {
  const applyDrag = ({ x, y }: Point): Point => snapToSpace(scene, { x: x + to.x - from.x, y: y + to.y - from.y });
  if (!isResize) return { ...block, start: applyDrag(block.start) };
  const end = applyDrag(getOffsetSpace(scene, block.start, block.columns - 1, block.rows - 1));
  const { columns, rows } = measureSpaceOffset(scene, block.start, end);
  return {
    start: block.start,
    columns: clamp(columns + 1, 1, LIMITS.zoneSide),
    rows: clamp(rows + 1, 1, LIMITS.zoneSide),
  };
}

function startZoneDrag(scene: Scene, zone: Zone, isResize: boolean, press: PointerEvent): void {
  const from = getPointUnderPointer(press);
  const before = computeZoneBlock(scene, zone);
  const computeBlock = (event: PointerEvent): SpaceBlock =>
    computeDraggedBlock(scene, before, isResize, from, getPointUnderPointer(event));
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };

  function endDrag(): void {
    listening.abort();
    setSketch("zone");
  }

  function onPointerMove(event: PointerEvent): void {
    setSketch("zone", createRingsSvg("dig-in-outline", [computeBlockOutline(scene, computeBlock(event))]));
  }

  function onPointerUp(event: PointerEvent): void {
    endDrag();
    const after = computeBlock(event);
    const { start: spot, columns, rows } = after;
    if (JSON.stringify(after) !== JSON.stringify(before))
      void tryOrWarn(() => submitCommand(scene, "moveZone", { zone: zone.id, spot, columns, rows }));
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
export function enableZoneHandles(layer: HTMLElement): HTMLElement {
  layer.addEventListener("pointerdown", (press) => {
    const scene = findViewedScene();
    const zone =
      scene && listSeenZones(scene).find(({ id }) => id === findClosestElement(press, "[data-zone]")?.dataset.zone);
    const handle = findClosestElement(press, "[data-handle]");
    if (!zone || !handle || press.button !== 0) return;
    press.preventDefault();
    press.stopPropagation();
    startZoneDrag(scene, zone, handle.dataset.handle === "resize", press);
  });
  return layer;
}

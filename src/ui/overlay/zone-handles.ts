// Dragging a zone, or its corner, on the map. Foundry v13 cannot do either to a Region. The handles show only while a
// window for arranging zones is open.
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
  const handle = (kind: "move" | "resize", at: Point, picture: string): HTMLElement => {
    const made = pin(at, "dig-in-handle", t(`Zone.${kind}`, { name: region.name }), icon(picture));
    made.dataset.handle = kind;
    return made;
  };
  // In its corners, since a marker may lie in its middle.
  return [
    handle("move", { x, y: y + height }, "up-down-left-right"),
    handle("resize", { x: x + width, y: y + height }, "expand"),
  ];
}

function draggedBlock(scene: Scene, block: SpaceBlock, resizes: boolean, from: Point, to: Point): SpaceBlock {
  const dragged = ({ x, y }: Point): Point => snap(scene, { x: x + to.x - from.x, y: y + to.y - from.y });
  if (!resizes) return { ...block, start: dragged(block.start) };
  const end = dragged(spaceFrom(scene, block.start, block.columns - 1, block.rows - 1));
  const { columns, rows } = spacesApart(scene, block.start, end);
  return {
    start: block.start,
    columns: clamp(columns + 1, 1, LIMITS.zoneSide),
    rows: clamp(rows + 1, 1, LIMITS.zoneSide),
  };
}

function drag(scene: Scene, zone: Zone, resizes: boolean, press: PointerEvent): void {
  const from = pointUnder(press);
  const before = blockOfZone(scene, zone);
  const blockAt = (event: PointerEvent): SpaceBlock => draggedBlock(scene, before, resizes, from, pointUnder(event));
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };

  function stop(): void {
    listening.abort();
    sketch("zone");
  }

  function preview(event: PointerEvent): void {
    sketch("zone", drawnRings("dig-in-outline", [outlineOfBlock(scene, blockAt(event))]));
  }

  function drop(event: PointerEvent): void {
    stop();
    const after = blockAt(event);
    const { start: spot, columns, rows } = after;
    if (JSON.stringify(after) !== JSON.stringify(before))
      void tryOrWarn(() => order(scene, "moveZone", { zone: zone.id, spot, columns, rows }));
  }

  function giveUp(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    stop();
  }

  document.addEventListener("pointermove", preview, options);
  document.addEventListener("pointerup", drop, options);
  document.addEventListener("pointercancel", stop, options);
  document.addEventListener("keydown", giveUp, options);
}

/** Makes the handles in a layer work. */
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
